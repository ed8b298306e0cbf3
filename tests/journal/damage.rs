//! Records that cannot be read, derived tables that are wrong, and `boliche check`.

use boliche_proto::{boardgame::v1 as board, lane::v1::*};
use tonic::Code;

use super::released::play_an_evening;
use crate::support::{Contents, Data, Party, ball, lines_in_feed, players, read_feed, refused};

on_both_kinds_of_data!(
    a_damaged_session_shows_on_its_lane_until_it_is_closed,
    a_damaged_table_can_be_ended,
    a_session_that_has_lost_its_closing_is_damaged_and_not_open,
    a_session_that_has_lost_its_move_is_damaged_on_the_lane_that_it_moved_to,
    check_finds_and_rebuilds_whatever_is_derived,
);

async fn a_damaged_session_shows_on_its_lane_until_it_is_closed(data: Data) {
    let damages = [
        "UPDATE session_events SET payload = request_digest WHERE revision = 2",
        "UPDATE session_events SET checksum = 0 WHERE revision = 1",
        "DELETE FROM session_events WHERE revision = 2",
        "DELETE FROM session_events WHERE TRUE",
    ];
    for (lane, damage) in (1..).zip(damages) {
        let mut server = data.serve();
        let mut party = Party::open(server.lanes(), lane, &["Ana"], &[]).await;
        let roll = RecordRollRequest { ball: Some(ball(1)), request_id: party.id(), ..Default::default() };
        party.record_roll(roll).await.unwrap();
        party.bowl(&[2]).await;
        server.kill();
        data.edit(&format!("{damage} AND record = '{}'", party.id())).await;
        let sums = format!(
            "SELECT COUNT(*) + COALESCE(MAX(checksum), 0) FROM session_events WHERE record = '{}' AND time <= {}",
            party.id(),
            data.number("SELECT COALESCE(MAX(time), 0) FROM session_events").await
        );
        let kept = data.number(&sums).await;
        server.restart();
        party.client = server.lanes();

        let damaged = (Code::DataLoss, "DATA_DAMAGED".to_owned());
        let by_lane = RecordRollRequest { lane, ball: Some(ball(1)), ..Default::default() };
        assert_eq!(refused(party.read().await), damaged, "{damage}");
        assert_eq!(refused(server.lanes().record_roll(by_lane).await), damaged);
        assert_eq!(refused(server.lanes().get_lane(GetLaneRequest { lane }).await), damaged);
        let overview =
            server.lanes().get_overview(GetOverviewRequest { lanes: vec![lane], ..Default::default() }).await;
        let shown = overview.unwrap().into_inner().overview.unwrap().lanes.remove(0);
        assert_eq!((shown.damaged, shown.session_id), (true, party.id()));
        let open = OpenSessionRequest { lane, players: players(&["Bob"]), ..Default::default() };
        assert_eq!(refused(server.lanes().open_session(open.clone()).await).1, "LANE_TAKEN");

        let close = CloseSessionRequest { request_id: format!("close {lane}"), ..Default::default() };
        for _ in 0..2 {
            party.close_session(close.clone()).await.unwrap();
            assert!(party.session.damaged && party.session.close_time.is_some());
        }
        let last = read_feed(&server, "").await.0.pop().unwrap();
        assert_eq!((last.kind(), last.session_id), (EventKind::SessionClosed, party.id()));
        server.restart();
        server.lanes().open_session(open).await.unwrap();
        assert_eq!(data.number(&sums).await, kept, "its bytes were not kept");
        let closed = ListSessionsRequest { lane, closed: Some(true), ..Default::default() };
        assert_eq!(server.lanes().list_sessions(closed).await.unwrap().into_inner().sessions[0].id, party.id());
    }
    let checked = data.run(&["check", "--repair"]);
    assert!(checked.code == Some(1) && checked.stdout.contains("sessions checked: 8, damaged: 4"), "{checked:?}");
    assert!(!checked.stderr.contains("rebuilt"), "{checked:?}");

    assert_eq!(data.run(&["check", "--repair", "--accept-damage"]).code, Some(0));
    assert_eq!(data.run(&["check"]).code, Some(0));
    data.edit("UPDATE session_events SET checksum = 0 WHERE record IN (SELECT record FROM session_claims WHERE key = 'lane/1')").await;
    assert!(data.run(&["check"]).stdout.contains("sessions checked: 8, damaged: 1"));
}

async fn a_damaged_table_can_be_ended(data: Data) {
    let mut server = data.serve();
    let players = vec![board::NewPlayer { name: "Ana".into() }; 2];
    let table = server.board().create_table(board::CreateTableRequest { players, ..Default::default() }).await;
    let table_id = table.unwrap().into_inner().table.unwrap().id;
    server.kill();
    data.edit("UPDATE table_events SET checksum = 0").await;
    server.restart();

    let open = async || server.board().get_overview(board::GetOverviewRequest {}).await.unwrap().into_inner().tables;
    assert!(open().await[0].damaged);
    let roll = board::RollDieRequest { table_id: table_id.clone(), ..Default::default() };
    assert_eq!(refused(server.board().roll_die(roll).await).0, Code::DataLoss);
    let ended = server.board().end_table(board::EndTableRequest { table_id, ..Default::default() }).await.unwrap();
    assert!(ended.into_inner().table.unwrap().damaged && open().await.is_empty());
}

async fn a_session_that_has_lost_its_closing_is_damaged_and_not_open(data: Data) {
    let mut server = data.serve();
    let mut first = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    first.close_session(Default::default()).await.unwrap();
    let second = Party::open(server.lanes(), 1, &["Bob"], &[]).await.session;
    data.edit("DELETE FROM session_events WHERE revision = 2").await;
    server.restart();
    assert_eq!(refused(Party { client: server.lanes(), ..first }.read().await).0, Code::DataLoss);
    assert_eq!(server.lanes().get_lane(GetLaneRequest { lane: 1 }).await.unwrap().into_inner().session, Some(second));
    assert!(data.run(&["check"]).stderr.contains("the events after 1 are missing"));
}

async fn a_session_that_has_lost_its_move_is_damaged_on_the_lane_that_it_moved_to(data: Data) {
    let mut server = data.serve();
    let mut moved = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    moved.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    server.kill();
    data.edit("DELETE FROM session_events WHERE revision = 2").await;
    server.restart();
    let next = Party::open(server.lanes(), 1, &["Bob"], &[]).await.session;
    assert_eq!(server.lanes().get_lane(GetLaneRequest { lane: 1 }).await.unwrap().into_inner().session, Some(next));
    assert_eq!(refused(server.lanes().get_lane(GetLaneRequest { lane: 2 }).await).0, Code::DataLoss);
    Party { client: server.lanes(), ..moved }.close_session(Default::default()).await.unwrap();
    Party::open(server.lanes(), 2, &["Cleo"], &[]).await;
}

#[tokio::test]
async fn bytes_that_are_no_text_stop_neither_an_upgrade_nor_a_repair() {
    let data = Data::sqlite().with_released("format-1").await;
    data.edit("UPDATE session_events SET record = substr(record, 1, 35) || CAST(x'e1' AS TEXT) WHERE revision = 5")
        .await;
    let mut server = data.serve();
    assert_eq!(read_feed(&server, "").await.0.len(), 5);
    assert!(data.run(&["check"]).stderr.contains("events that name no record: 1"));
    server.kill();
    data.edit("UPDATE session_rows SET list = CAST(x'e1' AS TEXT) WHERE list = 'lane/1'").await;
    assert_eq!(data.run(&["check", "--repair", "--accept-damage"]).code, Some(0));
    server.restart();
    let on_lane_1 = server.lanes().list_sessions(ListSessionsRequest { lane: 1, ..Default::default() }).await;
    assert_eq!(on_lane_1.unwrap().into_inner().sessions[0].player_names, ["Edu"]);
}

async fn check_finds_and_rebuilds_whatever_is_derived(data: Data) {
    let mut server = data.serve();
    play_an_evening(&server).await;
    let (whole, (_, cursor)) = (Contents::of(&server).await, read_feed(&server, "").await);
    let checked = data.run(&["check"]);
    assert_eq!(
        (checked.code, &*checked.stdout),
        (
            Some(0),
            "sessions checked: 2, damaged: 0\ntables checked: 2, damaged: 0\nleagues checked: 0, damaged: 0\n\
             bookings checked: 0, damaged: 0\nbowlers checked: 0, damaged: 0\n"
        )
    );

    let faults = [
        ("DELETE FROM session_records; DELETE FROM session_claims; DELETE FROM session_rows", false),
        ("UPDATE session_rows SET sort = 7; UPDATE session_claims SET record = 'nobody'", false),
        ("INSERT INTO session_claims VALUES ('lane/9', 'nobody')", false),
        ("UPDATE table_records SET closed = NULL", false),
        ("UPDATE session_facts SET checksum = 0 WHERE position = 2", true),
        ("DELETE FROM session_facts WHERE position > 3", true),
        ("DELETE FROM session_facts; UPDATE session_feed SET position = 0", true),
    ];
    for (fault, is_in_the_feed) in faults {
        server.kill();
        data.edit(fault).await;
        let (found, repaired) = (data.run(&["check"]), data.run(&["check", "--repair"]));
        assert!(found.code == Some(1) && found.stderr.contains("--repair rebuilds it"), "{fault}: {found:?}");
        assert!(repaired.code == Some(0) && repaired.stderr.contains("rebuilt"), "{fault}: {repaired:?}");
        assert_eq!(data.run(&["check"]).code, Some(0), "{fault}");
        server.restart();
        assert_eq!(Contents::of(&server).await, whole, "{fault}");
        assert_eq!(lines_in_feed(&read_feed(&server, "").await.0), whole.finished_lines());
        let resumed = server.feed().list_events(ListEventsRequest { after: cursor.clone(), page_size: 0 }).await;
        assert_eq!(resumed.is_err(), is_in_the_feed, "{fault}");
    }

    data.edit("UPDATE session_facts SET checksum = 0 WHERE position = 2").await;
    let before = server.feed().list_events(ListEventsRequest::default()).await.unwrap().into_inner();
    let skipping = server.feed().list_events(ListEventsRequest { after: before.cursor, page_size: 0 }).await;
    assert_eq!((before.events.len(), refused(skipping).0), (1, Code::DataLoss));
}
