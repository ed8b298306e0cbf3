//! Data that a release wrote opens, whole, in every later one.

use std::{collections::BTreeSet, fs};

use boliche_proto::{
    boardgame::v1 as board,
    lane::v1::*,
    scoring::v1::{Ball, Discipline},
};

use crate::match_night::{OnPair, doubles};
use crate::support::{
    Contents, Data, Party, Server, ball, becomes_healthy, control, lines_in_feed, players, read_feed, refused,
};

on_both_kinds_of_data!(format_1_opens_whole);

pub(super) const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/journal/released");

/// Has every kind of event of format 1 happen.
pub(super) async fn play_an_evening(server: &Server) {
    let mut party = players(&["João", "美咲", "Cleo"]);
    (party[0].average, party[1].no_tap) = (Some(133), 9);
    let (rolls, handicap_basis) = ([10, 9, 4, 5].repeat(9), Some(HandicapBasis { base: 230, percent: 90 }));
    let request =
        OpenSessionRequest { lane: 1, players: party, rolls, handicap_basis, games_bought: 1, ..Default::default() };
    let mut party = Party::open_with(server.lanes(), request).await.unwrap();
    party.bowl(&[10, 10, 10, 9, 9, 9, 4, 4]).await;
    party.set_games_bought(SetGamesBoughtRequest { games_bought: 3, ..Default::default() }).await.unwrap();
    party.remove_player(RemovePlayerRequest { player_id: party.player_id(2), ..Default::default() }).await.unwrap();
    party.start_next_game(Default::default()).await.unwrap();
    let (player_id, balls, reason) = (party.player_id(0), vec![ball(9), ball(1)], "one pin stood".into());
    party
        .correct_frame(CorrectFrameRequest { game: 1, player_id, frame: 1, balls, reason, ..Default::default() })
        .await
        .unwrap();
    party.add_player(AddPlayerRequest { player: players(&["Dora"]).pop(), ..Default::default() }).await.unwrap();
    let (player_id, name) = (party.player_id(2), Some("Dorinha".into()));
    party.update_player(UpdatePlayerRequest { player_id, name, away: Some(true), ..Default::default() }).await.unwrap();
    for ball in
        [Ball { standing: vec![7, 10], ..Default::default() }, Ball { foul: true, ..Default::default() }, ball(2)]
    {
        party.record_roll(RecordRollRequest { ball: Some(ball), ..Default::default() }).await.unwrap();
    }
    party.undo_roll(Default::default()).await.unwrap();
    party.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    server.lanes().record_roll(last_ball()).await.unwrap();

    let (discipline, rolls) = (Discipline::Candlepin.into(), vec![3, 3, 4]);
    let request = OpenSessionRequest { lane: 1, players: players(&["Edu"]), discipline, rolls, ..Default::default() };
    Party::open_with(server.lanes(), request).await.unwrap().close_session(Default::default()).await.unwrap();

    let mut tables = server.board();
    for ends in [true, false] {
        let players = ["Fê", "Gil"].map(|name| board::NewPlayer { name: name.into() }).into();
        let table = tables.create_table(board::CreateTableRequest { players, ..Default::default() }).await.unwrap();
        let id = table.into_inner().table.unwrap().id;
        for die in [1, 1, 6, 3] {
            tables
                .roll_die(board::RollDieRequest { table_id: id.clone(), die: Some(die), ..Default::default() })
                .await
                .unwrap();
        }
        tables.undo_die(board::UndoDieRequest { table_id: id.clone(), ..Default::default() }).await.unwrap();
        if ends {
            tables.end_table(board::EndTableRequest { table_id: id, ..Default::default() }).await.unwrap();
        }
    }
}

/// Has the kinds of a match happen.
async fn start_a_match(server: &Server) {
    let pair = OnPair::start_on(server, doubles(1), 5).await;
    for practice in [true, false] {
        let request = SetPracticeRequest { session_id: pair.id.clone(), practice, ..Default::default() };
        match_service_client::MatchServiceClient::new(server.channel()).set_practice(request).await.unwrap();
        pair.roll(5, 7).await.unwrap();
    }
    pair.substitute(server, "p2", "Rui", false).await;
    pair.handicaps_become([40, 18, 40, 40]).await;
}

/// Has all the other kinds happen, and gives the history of the session that is no longer listed.
async fn run_a_party_from_the_desk(server: &Server) -> Vec<Change> {
    let open = OpenSessionRequest {
        lane: 3,
        players: players(&["Hana", "Ivo"]),
        minutes_bought: 60,
        limited_guests: true,
        ..Default::default()
    };
    let mut party = Party::open_with(server.lanes(), open).await.unwrap();
    let [hana, ivo] = [0, 1].map(|index| party.player_id(index));
    control!(server, party, reorder_players, ReorderPlayersRequest { player_ids: vec![ivo.clone(), hana.clone()] })
        .unwrap();
    control!(server, party, put_player_up, PutPlayerUpRequest { player_id: hana.clone() }).unwrap();
    party.bowl(&[9, 1]).await;
    control!(server, party, hand_over_frame, HandOverFrameRequest { player_id: hana, to_player_id: ivo.clone() })
        .unwrap();
    party.undo_roll(Default::default()).await.unwrap();
    control!(
        server,
        party,
        substitute_player,
        SubstitutePlayerRequest { player_id: ivo, substitute: players(&["Jo"]).pop() }
    )
    .unwrap();
    control!(server, party, update_session_options, UpdateSessionOptionsRequest { no_last_place: Some(true) }).unwrap();
    control!(server, party, add_minutes, AddMinutesRequest { minutes: 15 }).unwrap();
    control!(server, party, stop_clock, StopClockRequest {}).unwrap();
    control!(server, party, park_session, ParkSessionRequest {}).unwrap();
    server.control().block_lane(BlockLaneRequest { lane: 3, note: "jam".into(), ..Default::default() }).await.unwrap();
    control!(server, party, start_clock, StartClockRequest {}).unwrap();
    party.close_session(Default::default()).await.unwrap();
    let history = ListChangesRequest { session_id: party.id(), ..Default::default() };
    control!(server, party, resume_session, ResumeSessionRequest { lane: 4 }).unwrap();
    server.lanes().list_changes(history).await.unwrap().into_inner().changes
}

pub(super) fn last_ball() -> RecordRollRequest {
    RecordRollRequest { lane: 2, ball: Some(ball(6)), request_id: "the last ball".into(), ..Default::default() }
}

pub(super) async fn have_every_kind_of_lane_event(server: &Server) {
    play_an_evening(server).await;
    start_a_match(server).await;
    let (resumed, sessions) = (run_a_party_from_the_desk(server).await, Contents::of(server).await.sessions);
    let kinds: BTreeSet<_> =
        sessions.iter().flat_map(|(_, _, history)| history).chain(&resumed).map(|change| change.kind).collect();
    assert!(kinds.into_iter().eq((1..).take_while(|&kind| ChangeKind::try_from(kind).is_ok())));
}

#[tokio::test]
async fn the_evening_has_every_kind_of_event() {
    have_every_kind_of_lane_event(&Server::start(&[])).await;
}

/// The evening, then a 300 that the release's undo made a 270 after its player had left, and two demos.
async fn format_1_opens_whole(data: Data) {
    let data = data.with_released("format-1").await;
    assert_eq!(data.run(&["check"]).stdout, "sessions checked: 5, damaged: 0\ntables checked: 2, damaged: 0\n");
    assert_whole(&data).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn format_1_is_copied_whole_and_left_as_it_is() {
    let (files, postgres) = (Data::sqlite().with_released("format-1").await, Data::postgres());
    let before = fs::read(files.folder().join("sessions.sqlite")).unwrap();
    assert_eq!(files.run(&[&["copy"], &postgres.flags()[..]].concat()).code, Some(0));
    assert!(fs::read(files.folder().join("sessions.sqlite")).unwrap() == before);
    assert_whole(&postgres).await;
}

async fn assert_whole(data: &Data) {
    let server = data.serve();
    becomes_healthy(&server).await;
    let (contents, (feed, _)) = (Contents::of(&server).await, read_feed(&server, "").await);
    assert_eq!(lines_in_feed(&feed), contents.finished_lines());
    assert!(feed.len() == 9 && feed.is_sorted_by_key(|event| event.time.map(|time| (time.seconds, time.nanos))));
    assert_eq!(data.run(&["check"]).code, Some(0));
    let Contents { sessions, tables, best_games } = contents;

    let boards: Vec<_> =
        sessions.iter().flat_map(|(_, games, _)| games).flat_map(|game| game.scoreboard.lines()).collect();
    assert_eq!(boards, BOARDS);
    let states: Vec<_> =
        sessions.iter().map(|(session, ..)| (session.lane, session.revision, session.close_time.is_some())).collect();
    assert_eq!(states, [(2, 21, false), (1, 2, true), (3, 4, true)]);
    let (session, games, history) = &sessions[0];
    assert!(games[1].lines[0].scorecard.as_ref().unwrap().frames[0].balls[0].split);
    assert_eq!(
        (session.games_bought, session.players[2].away, history[12].reason.as_str()),
        (3, true, "one pin stood")
    );
    assert_eq!(best_games.iter().map(|game| game.scratch).collect::<Vec<_>>(), [300, 300, 290, 89]);

    let states: Vec<_> =
        tables.iter().map(|(table, _)| (table.revision, table.finished, table.report.as_str())).collect();
    assert_eq!(states, [(7, true, REPORT), (6, false, REPORT)]);

    // Its request ids still hold, its lanes are still taken, and play goes on.
    assert_eq!(&server.lanes().record_roll(last_ball()).await.unwrap().into_inner().session.unwrap(), session);
    let again = OpenSessionRequest { lane: 2, players: players(&["A"]), ..Default::default() };
    assert_eq!(refused(server.lanes().open_session(again).await).1, "LANE_TAKEN");
    Party { client: server.lanes(), session: session.clone() }.bowl(&[4]).await;
}

const BOARDS: [&str; 9] = [
    "João [9, /], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, X]                      -> 377 pontos WINNER",
    "美咲 [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, X]                         -> 300 pontos",
    "Cleo [4, 5], [4, 5], [4, 5], [4, 5], [4, 5], [4, 5], [4, 5], [4, 5], [4, 5], [4, 4] -> 89  pontos LOSER",
    "João    [S8, F] -> 95 pontos",
    "美咲    [6, _]  -> 0  pontos",
    "Dorinha         -> 0  pontos",
    "Edu [3, 3, 4], [_, _, _] -> 10 pontos",
    "Hugo [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, X] -> 300 pontos PERFECT",
    "Iara [X], [X], [X], [X], [X], [X], [X], [X], [X], [X, X, _] -> 270 pontos",
];

const REPORT: &str = "1:2\n2:1-0;2-0\n3:1-2600.00;2-2840.00\n4:1-160.00;2-0.00\n5:1-0.00;2-160.00\n\
                      6:1-560.00;2-0.00\n7:1-0;2-0\n";
