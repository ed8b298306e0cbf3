//! SQLite files that cannot be used, or not as they are.

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};

use boliche_proto::lane::v1::*;
use tonic::Code;

use crate::support::{Contents, Data, Party, Server, ball, players, refused, run};

fn file(server: &Server) -> PathBuf {
    server.data().join("sessions.sqlite")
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
    server.kill_and_edit("UPDATE session_format SET version = 3").await;
    assert!(complaint(&server).contains("it has format 3, from a newer boliche"));
}

#[tokio::test]
async fn a_corrupt_file_is_refused_untouched() {
    let mut server = Server::start(&[]);
    server.stop().await;
    let whole = fs::read(file(&server)).unwrap();
    for corrupt in [&b"not a database".repeat(100)[..], &whole[..5000]] {
        fs::write(file(&server), corrupt).unwrap();
        assert!(complaint(&server).contains("restore it from a backup"));
    }
}

#[tokio::test]
async fn a_file_that_is_emptied_or_gone_is_no_new_venue() {
    let mut server = Server::start(&[]);
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    server.kill();
    let (wal, serve) = (server.data().join("sessions.sqlite-wal"), ["serve", "--listen", "127.0.0.1:0", "--data"]);
    let last_commits = fs::read(&wal).unwrap();
    fs::remove_file(file(&server)).unwrap();
    assert!(run(&[&serve[..], &[server.data().to_str().unwrap()]].concat()).stderr.contains("it is gone"));
    fs::write(file(&server), "").unwrap();
    assert!(complaint(&server).contains("it is empty") && fs::read(&wal).unwrap() == last_commits);
    fs::remove_file(wal).unwrap();
    assert!(complaint(&server).contains("it is empty"));
}

#[tokio::test]
async fn a_stopped_venue_is_whole_in_its_sqlite_files() {
    let mut server = Server::prepare(&["--demo"]);
    for lane in [1, 3, 4, 6, 7, 9, 10, 12] {
        server.restart();
        let _watch = server.feed().watch_events(WatchEventsRequest::default()).await.unwrap();
        Party::open(server.lanes(), lane, &["Ana"], &[]).await;
        Contents::of(&server).await;
        server.stop().await;
        let mut names = Vec::from_iter(fs::read_dir(server.data()).unwrap().map(|entry| entry.unwrap().file_name()));
        names.sort();
        assert_eq!(
            names,
            [
                "bookings.lock",
                "bookings.sqlite",
                "bowlers.lock",
                "bowlers.sqlite",
                "leagues.lock",
                "leagues.sqlite",
                "sessions.lock",
                "sessions.sqlite",
                "tables.lock",
                "tables.sqlite"
            ]
        );
    }
}

#[tokio::test]
async fn files_are_for_their_owner_alone_even_those_of_an_older_release() {
    let (new, old) =
        (Server::prepare(&[]).after_shell("umask 0").started(), Data::sqlite().with_released("format-1").await);
    fs::set_permissions(old.folder().join("sessions.sqlite"), fs::Permissions::from_mode(0o644)).unwrap();
    let (_upgraded, backup) = (old.serve(), new.data().join("backup"));
    assert_eq!(old.run(&["backup", backup.to_str().unwrap()]).code, Some(0));
    let folders = [&new.data(), old.folder(), &backup];
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let paths: Vec<_> = files.chain([new.data()]).collect();
    assert!(paths.iter().any(|path| path.ends_with("sessions.sqlite-wal")));
    for path in paths {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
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
    server
        .kill_and_edit(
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
    server.kill_and_edit("UPDATE session_records SET closed = closed - 3600000000").await;
    server.restart();
    let mut new_demo = closed(&server, true).await;

    assert_eq!(refused(Party { client: server.lanes(), ..old_demo }.read().await).0, Code::NotFound);
    Party { client: server.lanes(), ..old_real }.read().await.unwrap();
    new_demo.read().await.unwrap();
}
