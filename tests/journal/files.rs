//! SQLite files that cannot be used, or not as they are.

use std::{fs, path::PathBuf};

use boliche_proto::lane::v1::*;
use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tonic::Code;

use crate::support::{Party, Server, ball, players, refused, run};

fn file(server: &Server) -> PathBuf {
    server.data().join("sessions.sqlite")
}

async fn edit(server: &mut Server, sql: &'static str) {
    server.kill();
    let mut connection =
        SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(file(server))).await.unwrap();
    assert!(sqlx::query(sql).execute(&mut connection).await.unwrap().rows_affected() > 0);
    connection.close().await.unwrap();
}

/// Starts a second server on the first one's files. It must say why it cannot, and leave them as they are.
fn complaint(server: &Server) -> String {
    let before = fs::read(file(server)).unwrap();
    let ran = run(&["serve", "--listen", "127.0.0.1:0", "--data", server.data().to_str().unwrap()]);
    assert_eq!((ran.code, ran.stderr.lines().count()), (Some(1), 1), "{ran:?}");
    assert!(ran.stderr.contains("sessions.sqlite") && fs::read(file(server)).unwrap() == before);
    ran.stderr
}

#[tokio::test]
async fn data_from_a_newer_release_is_refused_untouched() {
    let mut server = Server::start(&[]);
    edit(&mut server, "UPDATE session_format SET version = 3").await;
    assert!(complaint(&server).contains("it has format 3, from a newer boliche"));
}

#[tokio::test]
async fn a_corrupt_file_is_refused_untouched() {
    let mut server = Server::start(&[]);
    edit(&mut server, "UPDATE session_format SET version = 2").await;
    let whole = fs::read(file(&server)).unwrap();
    for corrupt in [&b"not a database".repeat(100)[..], &whole[..5000]] {
        fs::write(file(&server), corrupt).unwrap();
        assert!(complaint(&server).contains("restore it from a backup"));
    }
}

#[test]
fn two_servers_cannot_share_a_folder() {
    assert!(complaint(&Server::start(&[])).contains("another boliche is using it"));
}

#[tokio::test]
async fn a_damaged_event_is_never_scored_and_spoils_no_other_lane() {
    let mut server = Server::start(&[]);
    let mut damaged = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    damaged.bowl(&[7]).await;
    Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    edit(
        &mut server,
        "UPDATE session_events SET payload = unhex(replace(hex(payload), '0807', '0808')) WHERE revision = 2",
    )
    .await;
    server.restart();
    damaged.client = server.lanes();
    assert_eq!(refused(damaged.read().await), (Code::DataLoss, "DATA_DAMAGED".into()));
    let overview =
        server.lanes().get_overview(GetOverviewRequest::default()).await.unwrap().into_inner().overview.unwrap();
    assert_eq!(overview.lanes[1].players[0].name, "Bob");
}

#[tokio::test]
async fn a_full_disk_refuses_balls_and_loses_none() {
    let mut full = Server::prepare(&[]).after_shell("trap '' XFSZ; ulimit -f 500").started();
    let mut party = Party::open(full.lanes(), 1, &["A"; 6], &[]).await;
    let refusal = loop {
        if let Err(status) = party.record_roll(RecordRollRequest { ball: Some(ball(1)), ..Default::default() }).await {
            break status;
        }
    };
    assert_eq!(refused::<()>(Err(refusal)), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));
    assert_eq!(party.read().await.unwrap(), party.session);
    assert!(full.log().contains("cannot write to"));

    full.kill();
    let roomy = Server::start(&["--data", full.data().to_str().unwrap()]);
    party.client = roomy.lanes();
    assert_eq!(party.read().await.unwrap(), party.session);
    party.bowl(&[1]).await;
}

#[tokio::test]
async fn demo_sessions_are_deleted_some_minutes_after_they_close() {
    let mut server = Server::start(&[]);
    let closed = async |server: &Server, demo| {
        let request = OpenSessionRequest { lane: 1, players: players(&["A"]), demo, ..Default::default() };
        let mut party = Party::open_with(server.lanes(), request).await.unwrap();
        party.close_session(Default::default()).await.map(|()| party).unwrap()
    };
    let (old_demo, old_real) = (closed(&server, true).await, closed(&server, false).await);
    edit(&mut server, "UPDATE session_records SET closed = closed - 3600000000").await;
    server.restart();
    let mut new_demo = closed(&server, true).await;

    assert_eq!(refused(Party { client: server.lanes(), ..old_demo }.read().await).0, Code::NotFound);
    Party { client: server.lanes(), ..old_real }.read().await.unwrap();
    new_demo.read().await.unwrap();
}
