//! A stored league, from its first week to its archive.

use tonic::Code;

use super::*;
use crate::support::{blamed, next, refused, with_token};

#[tokio::test]
async fn a_season_is_scheduled_entered_corrected_and_carried_over() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    let plan = call!(
        league,
        make_schedule,
        MakeScheduleRequest { weeks: 2, first_date: "2027-01-14".into(), position_rounds: vec![2] }
    );
    let first = plan.unwrap().weeks.remove(0);
    assert_eq!(Vec::from_iter(first.matches.iter().flat_map(|it| &it.sides).map(|side| side.team)), [1, 4, 3, 2]);
    let mut watch = call!(league, watch_league, WatchLeagueRequest {}).unwrap();
    assert_eq!(next(&mut watch).await.league.unwrap().revision, 2);

    let tried =
        call!(league, preview_match, PreviewMatchRequest { week: 1, r#match: Some(played(1, [(1, 150), (4, 140)])) });
    let side = tried.unwrap().result.unwrap().sides.remove(0);
    assert_eq!(
        side.awards,
        [Award { game: 1, place: 0, score: 150, against: 140, outcome: Outcome::Won.into(), points: 1.0 }]
    );
    assert_eq!((side.lines[0].average_source(), league.get().await.revision), (AverageSource::OwnGames, 2));

    league.record(1, played(1, [(1, 150), (4, 140)]), None).await.unwrap();
    assert_eq!(next(&mut watch).await.league.unwrap(), league.get().await);
    let put_off = call!(league, postpone_match, PostponeMatchRequest { week: 1, lane: 3, date: "2027-01-16".into() });
    assert!(put_off.unwrap().r#match.unwrap().postponed);
    let corrected = Some(played(1, [(1, 130), (4, 140)]));
    let correction = RecordMatchRequest {
        league_id: league.id.clone(),
        week: 1,
        r#match: corrected,
        request_id: "once".into(),
        author: "Sec".into(),
        reason: "Misread".into(),
        ..Default::default()
    };
    league.client.clone().record_match(correction.clone()).await.unwrap();
    let next_week = league.get().await.results.unwrap().next_matches.remove(0);
    assert_eq!(Vec::from_iter(next_week.sides.iter().map(|side| (side.by_place, side.team))), [(1, 4), (2, 1)]);

    let page = call!(league, list_changes, ListChangesRequest { page_size: 3 }).unwrap();
    let (change, line) = (&page.changes[0], &page.changes[0].differences[0]);
    assert_eq!((change.revision, &*change.author, &*change.reason, change.difference_count), (5, "Sec", "Misread", 1));
    assert_eq!(
        (line.subject(), line.week, line.team, &*line.before, &*line.after),
        (Subject::Line, 1, 1, "Ana: 150", "Ana: 130")
    );
    let rest = call!(league, list_changes, ListChangesRequest { page_token: page.next_page_token }).unwrap();
    assert_eq!((Vec::from_iter(rest.changes.iter().map(|it| it.revision)), &*rest.next_page_token), (vec![2, 1], ""));

    // A late retry does not undo what came after it.
    league.record(1, played(1, [(1, 160), (4, 140)]), None).await.unwrap();
    assert_eq!(league.client.clone().record_match(correction).await.unwrap().into_inner().revision, 6);
    assert_eq!(league.standings().await[0], (1, 1.0));
    let rules = Rules { points: None, ..singles().rules.unwrap() };
    call!(league, update_league, UpdateLeagueRequest { rules: Some(rules), archived: Some(true) }).unwrap();
    assert_eq!(league.standings().await[0], (1, 2.0));
    let late = league.record(1, played(3, [(3, 1), (2, 1)]), None).await;
    assert_eq!(refused(late), (Code::FailedPrecondition, "LEAGUE_ARCHIVED".into()));

    let id =
        call!(league, start_next_season, StartNextSeasonRequest { name: "Next".into() }).unwrap().league.unwrap().id;
    let season = Stored { id, ..league.clone() }.get().await.season.unwrap();
    assert_eq!(Vec::from_iter(season.bowlers.iter().map(|it| it.entering_average)), [Some(160), None, None, Some(140)]);
    for (archived, names) in
        [(Some(false), vec!["Next"]), (Some(true), vec!["Singles"]), (None, vec!["Next", "Singles"])]
    {
        let found = server.leagues().list_leagues(ListLeaguesRequest { archived, ..Default::default() }).await.unwrap();
        assert_eq!(Vec::from_iter(found.get_ref().leagues.iter().map(|it| &*it.name)), names);
    }
}

#[tokio::test]
async fn teams_bowlers_and_weeks_are_edited_one_at_a_time() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    let anna = Bowler { key: "b5".into(), name: " Anna ".into(), team: 5, ..Default::default() };
    assert_eq!(blamed(call!(league, set_bowler, SetBowlerRequest { bowler: Some(anna.clone()) })), "bowler.team");
    call!(league, set_team, SetTeamRequest { team: Some(Team { number: 5, name: "T5".into() }) }).unwrap();
    assert_eq!(
        call!(league, set_bowler, SetBowlerRequest { bowler: Some(anna) }).unwrap().bowler.unwrap().name,
        "Anna"
    );
    let week = Week { number: 7, matches: vec![played(3, [(5, 100), (1, 201)])], ..Default::default() };
    call!(league, set_week, SetWeekRequest { week: Some(week) }).unwrap();
    let dated = Some(Week { number: 7, date: "2027-02-01".into(), ..Default::default() });
    let stale = call!(league, set_week, SetWeekRequest { week: dated.clone(), expected_revision: Some(1) });
    assert_eq!(refused(stale), (Code::Aborted, "STALE_REVISION".into()));
    call!(league, set_week, SetWeekRequest { week: dated, keep_matches: true }).unwrap();
    assert_eq!(call!(league, skip_date, SkipDateRequest { week: 7 }).unwrap().weeks[0].date, "2027-02-08");

    assert_eq!(refused(call!(league, remove_week, RemoveWeekRequest { week: 7 })).1, "HAS_SCORES");
    assert_eq!(
        refused(call!(league, remove_bowler, RemoveBowlerRequest { bowler: "b5".into() })).1,
        "BOWLER_ON_A_LINE"
    );
    call!(league, merge_bowlers, MergeBowlersRequest { bowler: "b5".into(), into_bowler: "b1".into() }).unwrap();
    call!(league, remove_team, RemoveTeamRequest { team: 2 }).unwrap();
    call!(league, remove_bowler, RemoveBowlerRequest { bowler: "b2".into() }).unwrap();
    let results = league.get().await.results.unwrap();
    assert_eq!(
        Vec::from_iter(results.bowlers.iter().map(|it| (&*it.key, it.average))),
        [("b1", 150), ("b3", 0), ("b4", 0)]
    );
    assert_eq!((results.standings.len(), &*results.matches[0].date), (4, "2027-02-08"));
}

#[tokio::test]
async fn only_a_published_league_is_open_and_only_to_read() {
    const TOKEN: &str = "a-token-for-this-test";
    let server = Server::start(&["--staff-token", TOKEN]);
    let mut season = singles();
    season.bowlers[0].bowler_id = Some("private".into());
    let request = CreateLeagueRequest { season: Some(season), ..Default::default() };
    let id = server.leagues().create_league(with_token(TOKEN, request)).await.unwrap().into_inner().league.unwrap().id;
    let league = Stored { client: server.leagues(), id };
    let publish = async |published| {
        let request =
            UpdateLeagueRequest { league_id: league.id.clone(), published: Some(published), ..Default::default() };
        server.leagues().update_league(with_token(TOKEN, request)).await.unwrap();
    };
    let listed =
        async || server.leagues().list_leagues(ListLeaguesRequest::default()).await.unwrap().into_inner().leagues.len();
    let page = async |path: &str| {
        crate::support::http().get(format!("{}/leagues/{}{path}", server.url, league.id)).send().await.unwrap().status()
    };
    assert_eq!(refused(call!(league, get_league, GetLeagueRequest {})).0, Code::Unauthenticated);
    assert_eq!((listed().await, page("").await.as_u16()), (0, 403));

    publish(true).await;
    assert_eq!((listed().await, league.get().await.season.unwrap().bowlers[0].bowler_id.clone()), (1, None));
    for path in ["", "/schedule", "/recaps", "/highs", "/bowler?key=b1"] {
        assert_eq!(page(path).await, 200, "{path}");
    }
    for path in ["/scores", "/teams", "/files", "/settings", "/history", "/export?kind=roster"] {
        assert_eq!(page(path).await, 403, "{path}");
    }
    let mut watch = call!(league, watch_league, WatchLeagueRequest {}).unwrap();
    next(&mut watch).await;
    publish(false).await;
    assert_eq!(refused(watch.message().await).0, Code::Unauthenticated);
    assert_eq!(listed().await, 0);
}

#[tokio::test]
async fn a_change_of_nothing_is_decided_again_so_only_its_revision_guards_a_late_repeat() {
    let server = Server::start(&[]);
    let league = Stored::create(&server, singles()).await;
    let rename = async |name: &str, request_id: &str, since| {
        let (name, request_id) = (Some(name.to_owned()), request_id.to_owned());
        call!(
            league,
            update_league,
            UpdateLeagueRequest { name: name, request_id: request_id, expected_revision: since }
        )
    };
    assert_eq!(rename("Singles", "same", Some(1)).await.unwrap().league.unwrap().revision, Some(1));
    rename("Other", "other", None).await.unwrap();
    assert_eq!(refused(rename("Singles", "same", Some(1)).await), (Code::Aborted, "STALE_REVISION".into()));
}
