//! Turns, the scoreboard, standings, and an evening of several games.

use boliche_proto::{lane::v1::*, scoring::v1::Discipline};
use tonic::Code;

use crate::support::{Party, Server, ball, blamed, players, refused, rolls_of};

#[tokio::test]
async fn rolls_are_dealt_out_in_turn() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana"], &[1, 9, 4, 6, 3]).await;
    assert_eq!(party.board(), ["Bob [1, /], [3, _] -> 13 pontos", "Ana [4, /],        -> 0  pontos"]);

    let by_lane = RecordRollRequest { lane: 1, ball: Some(ball(4)), ..Default::default() };
    party.session = server.lanes().record_roll(by_lane).await.unwrap().into_inner().session.unwrap();
    assert_eq!(party.board(), ["Bob [1, /], [3, 4] -> 20 pontos", "Ana [4, /], [_, _] -> 0  pontos"]);
}

#[tokio::test]
async fn a_finished_game_is_listed_by_rank() {
    let server = Server::start(&[]);
    let rolls = [&[10; 27][..], &[10, 10, 7, 10, 10, 9, 10, 10, 8]].concat();
    let mut party = Party::open(server.lanes(), 1, &["Bob", "Ana", "Cleo"], &rolls).await;
    assert_eq!(
        party.board(),
        [
            "Ana  [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, 9] -> 299 pontos WINNER",
            "Cleo [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, 8] -> 298 pontos",
            "Bob  [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, 7] -> 297 pontos LOSER",
        ]
    );
    let one_more = RecordRollRequest { ball: Some(ball(0)), ..Default::default() };
    assert_eq!(refused(party.record_roll(one_more).await), (Code::FailedPrecondition, "GAME_OVER".into()));
}

#[tokio::test]
async fn tied_players_share_a_rank_and_a_title() {
    let server = Server::start(&[]);
    let all = Party::open(server.lanes(), 1, &["A", "B"], &[1; 40]).await;
    assert_eq!(all.standings(), [(20, 1, Title::Winner); 2]);
    let some = Party::open(server.lanes(), 2, &["A", "B", "C"], &[1, 1, 2, 2, 1, 1].repeat(10)).await;
    assert_eq!(some.standings(), [(20, 2, Title::Loser), (40, 1, Title::Winner), (20, 2, Title::Loser)]);
    assert_eq!(some.board().iter().map(|row| row.chars().next().unwrap()).collect::<String>(), "BAC");
    assert_eq!(Party::open(server.lanes(), 3, &["A"], &[0; 20]).await.standings(), [(0, 1, Title::Winner)]);
}

#[tokio::test]
async fn only_a_true_300_is_perfect_and_ranks_include_the_handicap() {
    let server = Server::start(&[]);
    let mut party = players(&["True", "No-tap", "Helped"]);
    (party[1].no_tap, party[2].average) = (9, Some(133));
    let rolls = [[10, 9, 10].repeat(9), vec![10, 10, 10, 9, 9, 9, 10, 10, 0]].concat();
    let handicap_basis = Some(HandicapBasis { base: 230, percent: 90 });
    let request = OpenSessionRequest { lane: 1, players: party, rolls, handicap_basis, ..Default::default() };
    let party = Party::open_with(server.lanes(), request).await.unwrap();
    assert_eq!(party.standings(), [(300, 2, Title::Perfect), (300, 2, Title::Loser), (290 + 87, 1, Title::Winner)]);
}

#[tokio::test]
async fn candlepin_turns_last_three_balls() {
    let server = Server::start(&[]);
    let (discipline, rolls) = (Discipline::Candlepin.into(), vec![3, 3, 4]);
    let request =
        OpenSessionRequest { lane: 1, players: players(&["A", "B"]), discipline, rolls, ..Default::default() };
    let party = Party::open_with(server.lanes(), request).await.unwrap();
    assert_eq!(party.board(), ["A [3, 3, 4] -> 10 pontos", "B [_, _, _] -> 0  pontos"]);
}

#[tokio::test]
async fn games_add_up_to_a_series_until_those_bought_run_out() {
    let server = Server::start(&[]);
    let request = OpenSessionRequest {
        lane: 1,
        players: players(&["A"]),
        rolls: vec![10; 11],
        games_bought: 1,
        ..Default::default()
    };
    let mut party = Party::open_with(server.lanes(), request).await.unwrap();
    assert_eq!(refused(party.start_next_game(Default::default()).await).1, "GAME_NOT_OVER");
    party.bowl(&[10]).await;
    assert_eq!(refused(party.start_next_game(Default::default()).await).1, "NO_GAMES_LEFT");

    party.set_games_bought(SetGamesBoughtRequest { games_bought: 2, ..Default::default() }).await.unwrap();
    party.start_next_game(Default::default()).await.unwrap();
    party.bowl(&[3, 4]).await;
    assert_eq!((party.game().number, party.game().lines[0].series_total), (2, 307));
    assert_eq!(party.earlier_game(1).await.lines[0].title(), Title::Perfect);
    let fewer = SetGamesBoughtRequest { games_bought: 1, ..Default::default() };
    assert_eq!(blamed(party.set_games_bought(fewer).await), "games_bought");
}

#[tokio::test]
async fn a_session_has_at_most_100_games() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["A"], &[]).await;
    party.set_away(0, true).await;
    for _ in 1..100 {
        party.start_next_game(Default::default()).await.unwrap();
    }
    assert_eq!(refused(party.start_next_game(Default::default()).await).1, "TOO_MANY_GAMES");
}

#[tokio::test]
async fn a_party_moves_with_its_scores_and_closing_frees_the_lane() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["A"], &[7]).await;
    Party::open(server.lanes(), 2, &["B"], &[]).await;
    let to = |lane| MoveSessionRequest { lane, ..Default::default() };
    assert_eq!(refused(party.move_session(to(2)).await), (Code::FailedPrecondition, "LANE_TAKEN".into()));
    assert_eq!(refused(party.move_session(to(25)).await), (Code::NotFound, "LANE_NOT_FOUND".into()));
    party.move_session(to(3)).await.unwrap();
    Party::open(server.lanes(), 1, &["C"], &[]).await;

    party.close_session(Default::default()).await.unwrap();
    Party::open(server.lanes(), 3, &["D"], &[]).await;
    assert_eq!(rolls_of(&party.read().await.unwrap().game.unwrap()), [[[7]]]);
    assert_eq!(refused(party.undo_roll(Default::default()).await), (Code::FailedPrecondition, "SESSION_CLOSED".into()));
}

#[tokio::test]
async fn a_bad_opening_names_its_field_and_stores_nothing() {
    let server = Server::start(&[]);
    let good = OpenSessionRequest { lane: 1, players: players(&["A", "B"]), ..Default::default() };
    type Spoil = fn(&mut OpenSessionRequest);
    let cases: [(&str, Spoil); 11] = [
        ("lane", |bad| bad.lane = 0),
        ("players", |bad| bad.players.clear()),
        ("players", |bad| bad.players = players(&["A"; 7])),
        ("players[1].name", |bad| bad.players[1].name = "a\u{1b}b".into()),
        ("players[1].handicap", |bad| bad.players[1].handicap = i32::MAX),
        ("players[1].no_tap", |bad| bad.players[1].no_tap = 3),
        ("handicap_basis.base", |bad| bad.handicap_basis = Some(HandicapBasis::default())),
        ("discipline", |bad| bad.discipline = 99),
        ("games_bought", |bad| bad.games_bought = 101),
        ("rolls[2]", |bad| bad.rolls = vec![10, 2, 9]),
        ("rolls[40]", |bad| bad.rolls = vec![0; 41]),
    ];
    for (field, spoil) in cases {
        let mut bad = good.clone();
        spoil(&mut bad);
        assert_eq!(blamed(server.lanes().open_session(bad).await), field);
    }
    assert_eq!(server.lanes().list_sessions(ListSessionsRequest::default()).await.unwrap().get_ref().sessions, []);
}

#[tokio::test]
async fn a_roll_needs_one_target_that_exists() {
    let server = Server::start(&[]);
    let id = Party::open(server.lanes(), 1, &["A"], &[]).await.id();
    let roll = async |session_id: &str, lane, expected_revision| {
        let (session_id, ball) = (session_id.into(), Some(ball(1)));
        server
            .lanes()
            .record_roll(RecordRollRequest { session_id, lane, ball, expected_revision, ..Default::default() })
            .await
    };
    assert_eq!(blamed(roll("", 0, None).await), "session_id");
    assert_eq!(blamed(roll(&id, 1, None).await), "lane");
    assert_eq!(blamed(roll("", 1, Some(1)).await), "expected_revision");
    assert_eq!(refused(roll("", 2, None).await), (Code::NotFound, "LANE_FREE".into()));
    for unknown in ["nope\0", "0198a2f4-0000-7000-8000-000000000000"] {
        assert_eq!(refused(roll(unknown, 0, None).await), (Code::NotFound, "SESSION_NOT_FOUND".into()));
    }
}
