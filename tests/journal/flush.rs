//! A reply waits for the disk. Killing a server cannot show that, since the system keeps what was never flushed.

use crate::support::{Party, Postgres, Server};

/// It needs `LD_PRELOAD`.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn no_ball_is_acknowledged_while_the_disk_cannot_flush() {
    use std::{fs, process::Command};

    use boliche_proto::lane::v1::RecordRollRequest;
    use tonic::Code;

    use crate::support::{ball, refused, run_with, until};

    let folder = tempfile::tempdir().unwrap();
    let (library, switch) = (folder.path().join("broken_flush.so"), folder.path().join("broken"));
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-x", "c", "-", "-o"]).arg(&library);
    let compiled = run_with(&mut compile, include_str!("broken_flush.c"));
    assert_eq!(compiled.code, Some(0), "{compiled:?}");
    let server = Server::prepare(&[])
        .env("LD_PRELOAD", library.to_str().unwrap())
        .env("BROKEN_FLUSH", switch.to_str().unwrap())
        .started();

    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    // Several balls, since a checkpoint may flush one by chance.
    for revision in 2..6 {
        let roll = RecordRollRequest { ball: Some(ball(1)), request_id: revision.to_string(), ..Default::default() };
        fs::write(&switch, "").unwrap();
        assert_eq!(refused(party.record_roll(roll.clone()).await), (Code::Unavailable, "DATABASE_UNAVAILABLE".into()));
        fs::remove_file(&switch).unwrap();
        until("the ball is acknowledged", async || party.record_roll(roll.clone()).await.is_ok()).await;
        assert_eq!(party.session.revision, revision);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_that_is_set_to_flush_late_loses_no_ball_in_a_crash() {
    let postgres = Postgres::prepare();
    // A commit that does not ask for a flush now stays in the server's memory for ten seconds.
    postgres.configure("synchronous_commit = off\nwal_writer_delay = 10s\nbgwriter_lru_maxpages = 0");
    postgres.start();
    let mut server = Server::start(&["--database-url", &postgres.url]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    for _ in 0..3 {
        party.bowl(&[1, 2, 3]).await;
        server.kill();
        postgres.stop();
        postgres.start();
        server.restart();
        party.client = server.lanes();
        assert_eq!(party.read().await.unwrap(), party.session);
    }
}
