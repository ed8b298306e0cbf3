//! The league's rules on the lanes, and the secretary's word over them.

use super::*;

#[tokio::test]
async fn a_newcomer_sets_a_handicap_and_a_hurt_bowler_keeps_the_pins_of_strikes_that_were_still_open() {
    let (server, mut season) = (Server::start(&[]), doubles(2));
    (season.bowlers[2].entering_average, season.bowlers[3].team) = (None, 0);
    let pair = OnPair::start(&server, season).await;
    pair.handicaps_become([40, 40, 90, 90]).await;
    for (lane, pins) in [(1, 10), (1, 10), (2, 9), (2, 0), (2, 10)] {
        pair.roll(lane, pins).await.unwrap();
    }
    pair.set_away("p1", true).await;
    pair.finish_game(9).await;
    let result = pair.comes_to(&[&[30], &[300], &[90], &[120]]).await;
    let kinds = result.sides.iter().flat_map(|side| &side.lines).flat_map(LineResult::kinds);
    assert!(kinds.eq([ScoreKind::Partial, ScoreKind::Bowled, ScoreKind::Bowled, ScoreKind::Absent]));
    pair.handicaps_become([40, 40, 117, 90]).await;
    let totals = pair.session().await.fixture.unwrap().sides.into_iter().map(|side| side.total);
    assert!(totals.eq(result.sides.iter().map(|side| side.totals[0])));
}

#[tokio::test]
async fn an_edit_by_the_secretary_wins_shows_as_such_and_leaves_the_rest_to_the_lanes() {
    let server = Server::start(&[]);
    let pair = OnPair::start(&server, doubles(2)).await;
    pair.finish_game(5).await;
    pair.comes_to(&[&[300], &[300], &[50], &[50]]).await;

    let mut entered = pair.league.get().await.season.unwrap().weeks.remove(0).matches.remove(0);
    let caio = &mut entered.sides[1].lines[0];
    (caio.games[0].pins, caio.average, entered.sides[0].forfeit) = (150, Some(120), true);
    pair.league.record(1, entered, None).await.unwrap();
    pair.handicaps_become([40, 40, 90, 40]).await;
    assert!(pair.session().await.fixture.unwrap().sides[0].forfeit);

    pair.correct("p3", 1, 1, &[6, 0]).await;
    pair.correct("p4", 1, 1, &[7, 0]).await;
    pair.substitute(&server, "p2", "Rui", false).await;
    pair.next_game().await;
    pair.finish_game(8).await;
    let result = pair.comes_to(&[&[300, 300], &[300], &[300], &[150, 80], &[52, 80]]).await;
    let on_lanes = Some(Score { pins: 51, kind: ScoreKind::Bowled.into() });
    assert_eq!(result.night.unwrap().overrides, [Override { team: 2, bowler: "caio".into(), game: 1, on_lanes }]);
    assert_eq!(result.sides[0].lines[2].relief, Some(Relief { place: 2, first_game: 2 }));

    let changes = async |omit_from_lanes| {
        call!(pair.league, list_changes, ListChangesRequest { omit_from_lanes: omit_from_lanes }).unwrap().changes
    };
    assert_eq!(changes(true).await.len(), 2);
    assert!(changes(false).await[0].from_lanes);

    // A file keeps the substitute's place and games.
    let file = call!(pair.league, export_file, ExportFileRequest { kind: FileKind::Scores.into() }).unwrap().file;
    let copy = Stored::create(&server, doubles(2)).await;
    call!(copy, import_files, ImportFilesRequest { files: file.into_iter().collect() }).unwrap();
    assert_eq!(copy.get().await.results.unwrap().matches[0].sides, pair.result().await.sides);
}

#[tokio::test]
async fn a_match_on_the_lanes_keeps_its_place_in_the_league() {
    let server = Server::start(&[]);
    let pair = OnPair::start(&server, doubles(2)).await;
    let (league, bye) = (&pair.league, Match { sides: pairing(1, [1, 2]).sides[..1].into(), ..pairing(1, [1, 2]) });
    let refusals = [
        refused(league.record(1, bye, None).await),
        refused(call!(league, remove_week, RemoveWeekRequest { week: 1 })),
        refused(call!(league, postpone_match, PostponeMatchRequest { week: 1, lane: 1 })),
        refused(call!(league, update_league, UpdateLeagueRequest { rules: doubles(3).rules })),
        refused(call!(league, update_league, UpdateLeagueRequest { archived: Some(true) })),
    ];
    assert!(refusals.iter().all(|refusal| *refusal == code("ON_THE_LANES")), "{refusals:?}");
    pair.close().await;
    until("the week can go", async || call!(league, remove_week, RemoveWeekRequest { week: 1 }).is_ok()).await;
}

#[tokio::test]
async fn a_side_bowls_alone_against_a_forfeit_and_a_position_round_takes_its_teams_from_the_standings() {
    let (server, mut season) = (Server::start(&[]), doubles(1));
    season.weeks[0].matches[0].sides[0].forfeit = true;
    season.weeks.push(Week {
        number: 2,
        position_round: true,
        matches: vec![pairing(3, [0, 0])],
        ..Default::default()
    });
    let pair = OnPair::start(&server, season).await;
    assert_eq!(refused(pair.roll(1, 0).await), code("NOBODY_UP"));
    pair.finish_game(5).await;
    let result = pair.comes_to(&[&[50], &[50]]).await;
    assert_eq!((result.finished, result.sides[1].points_unearned), (true, 2.0));

    let id = call!(pair.league, start_match, StartMatchRequest { week: 2, lane: 3 }).unwrap().session_id;
    let sides = OnPair { id, ..pair }.session().await.fixture.unwrap().sides;
    assert_eq!(Vec::from_iter(sides.iter().map(|side| &side.name)), ["South", "North"]);
}
