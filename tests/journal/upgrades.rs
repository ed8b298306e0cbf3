//! The way from format 1 to the present one, and what happens to servers that are left behind.

use std::time::Duration;

use boliche_proto::lane::v1::*;
use sqlx::{Connection, Executor, PgConnection};
use tonic::Code;

use crate::support::{
    Data, Party, Postgres, Server, ball, becomes_healthy, boliche, eventually, free_port, players, read_feed, refused,
    run,
};

on_both_kinds_of_data!(
    an_upgrade_waits_for_scoring,
    an_upgrade_that_is_killed_leaves_one_format_or_the_other,
    a_damaged_record_does_not_stop_an_upgrade,
    the_writes_of_format_1_fail_after_an_upgrade,
    a_server_stops_writing_when_the_format_moves_past_it,
);

const FORMAT: &str = "SELECT version FROM session_format";

async fn an_upgrade_waits_for_scoring(data: Data) {
    let (data, scoring) = (data.with_released("format-1").await, Server::prepare(&["scoring"]));
    let lanes = Server::start(&[&["lane-session", "--scoring", &scoring.url], &data.flags()[..]].concat());
    assert!(lanes.log().contains("waiting for another service") && run(&["health", &lanes.url]).code == Some(1));
    assert_eq!(refused(lanes.feed().list_events(ListEventsRequest::default()).await).0, Code::Unavailable);
    assert_eq!(data.number(FORMAT).await, 1);

    let _scoring = scoring.started();
    becomes_healthy(&lanes).await;
    assert_eq!((data.number(FORMAT).await, read_feed(&lanes, "").await.0.len()), (2, 9));
}

async fn an_upgrade_that_is_killed_leaves_one_format_or_the_other(data: Data) {
    // Copies of the closed session of candlepin, whose feed is an opening and a closing.
    let data = data.with_released("format-1").await;
    let numbers = "WITH RECURSIVE copies (n) AS (SELECT 10001 UNION ALL SELECT n + 1 FROM copies WHERE n < 12100)";
    let (id, original) = ("'ffffffff-0000-7000-8000-0000000' || n", "lane = 1 AND demo = 0");
    data.edit(&format!(
        "{numbers} INSERT INTO session_events (record, revision, time, payload, checksum)
         SELECT {id}, revision, time, payload, checksum FROM copies, session_events, session_records
         WHERE record = id AND {original};
         {numbers} INSERT INTO session_records SELECT {id}, 9, demo, opened, closed, summary FROM copies, session_records
         WHERE {original}"
    ))
    .await;

    // Each try lives twice as long as the one before, so the kills fall on every stage.
    let (mut life, mut cut_short) = (Duration::from_millis(20), 0);
    let log = loop {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut serve = boliche();
        serve.args(["serve", "--listen", &format!("127.0.0.1:{}", free_port())]).args(data.flags());
        let mut process = serve.stdout(log.reopen().unwrap()).stderr(log.reopen().unwrap()).spawn().unwrap();
        tokio::time::sleep(life).await;
        process.kill().and_then(|()| process.wait()).unwrap();
        let log = std::fs::read_to_string(log.path()).unwrap();
        if data.number(FORMAT).await == 2 {
            break log;
        }
        assert_eq!(
            data.number("SELECT COUNT(fingerprint) + MAX(lane) FROM session_events, session_records WHERE record = id")
                .await,
            10
        );
        assert!(data.execute("SELECT 1 FROM session_facts").await.is_err());
        (life, cut_short) = (life * 2, cut_short + usize::from(log.contains("upgrading the sessions")));
    };
    assert!(cut_short > 0 && log.contains("upgrading: 2048 of 2105 sessions"), "{cut_short}: {log}");

    let server = data.serve();
    becomes_healthy(&server).await;
    let (events, _) = read_feed(&server, "").await;
    assert_eq!(events.len(), 9 + 2 * 2100);
}

async fn a_damaged_record_does_not_stop_an_upgrade(data: Data) {
    let data = data.with_released("format-1").await;
    // The first event of the party that has since moved to lane 2.
    data.edit("UPDATE session_events SET checksum = 0 WHERE revision = 1 AND record IN (SELECT id FROM session_records WHERE lane = 2)").await;
    assert!(data.run(&["check"]).stderr.contains("event 1 fails its checksum"));
    let server = data.serve();
    becomes_healthy(&server).await;
    assert!(server.log().contains("left out of the feed"));
    assert_eq!(read_feed(&server, "").await.0.len(), 5);

    let overview = server.lanes().get_overview(GetOverviewRequest { lanes: vec![2], ..Default::default() }).await;
    let lane = overview.unwrap().into_inner().overview.unwrap().lanes.remove(0);
    assert!(lane.damaged);
    let listed = server.lanes().list_sessions(ListSessionsRequest { lane: 2, ..Default::default() }).await.unwrap();
    assert_eq!(listed.into_inner().sessions[0].player_names[0], "João");
    server
        .lanes()
        .close_session(CloseSessionRequest { session_id: lane.session_id, ..Default::default() })
        .await
        .unwrap();
    Party::open(server.lanes(), 2, &["Ana"], &[]).await;
}

async fn the_writes_of_format_1_fail_after_an_upgrade(data: Data) {
    let data = data.with_released("format-1").await;
    let append = "INSERT INTO session_events (record, revision, time, request_id, fingerprint, payload, checksum)
        SELECT record, 0, time, NULL, NULL, payload, checksum FROM session_events WHERE FALSE ON CONFLICT DO NOTHING";
    let probe =
        "BEGIN; UPDATE session_format SET version = -version; UPDATE session_format SET version = -version; COMMIT";
    assert!(data.execute(append).await.is_ok() && data.execute(probe).await.is_ok());
    becomes_healthy(&data.serve()).await;
    assert!(data.execute(append).await.is_err() && data.execute(probe).await.is_err());
}

async fn a_server_stops_writing_when_the_format_moves_past_it(data: Data) {
    let server = data.serve();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    data.edit("UPDATE session_format SET version = 3").await;
    let roll = party.record_roll(RecordRollRequest { ball: Some(ball(7)), ..Default::default() }).await;
    assert_eq!(refused(roll), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));
    let open = OpenSessionRequest { lane: 2, players: players(&["Bob"]), ..Default::default() };
    assert_eq!(refused(server.lanes().open_session(open).await).0, Code::Unavailable);
    assert_eq!(data.number("SELECT COUNT(*) FROM session_events").await, 1);
    assert!(run(&["health", &server.url]).code == Some(1) && server.log().contains("from a newer boliche"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_ball_that_waits_for_a_newer_releases_upgrade_is_not_stored_after_it() {
    let postgres = Postgres::new();
    let mut upgrade = PgConnection::connect(&postgres.url).await.unwrap();
    let data = Data::Postgres(postgres);
    let server = data.serve();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    party.bowl(&[1]).await;
    upgrade.execute("BEGIN; LOCK TABLE session_events; UPDATE session_format SET version = 3").await.unwrap();
    let finish = async {
        let waiting = "SELECT COUNT(*) FROM pg_locks WHERE mode = 'RowExclusiveLock' AND NOT granted";
        eventually("the ball waits", async || (data.number(waiting).await > 0).then_some(())).await;
        upgrade.execute("COMMIT").await.unwrap();
    };
    let roll = party.record_roll(RecordRollRequest { ball: Some(ball(7)), ..Default::default() });
    assert_eq!(refused(tokio::join!(roll, finish).0).0, Code::Unavailable);
    assert_eq!(data.number("SELECT COUNT(*) FROM session_events").await, 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_dump_of_format_1_restored_over_an_upgrade_is_upgraded_again() {
    let data = Data::postgres().with_released("format-1").await;
    becomes_healthy(&data.serve()).await;
    // `pg_restore --clean` drops only what its dump has.
    let dumped = ["session", "table"].map(|name| format!("{name}_events, {name}_format, {name}_records"));
    data.execute(&format!("DROP TABLE {}", dumped.join(", "))).await.unwrap();
    let data = data.with_released("format-1").await;
    let server = data.serve();
    becomes_healthy(&server).await;
    assert_eq!((read_feed(&server, "").await.0.len(), data.run(&["check"]).code), (9, Some(0)));
}
