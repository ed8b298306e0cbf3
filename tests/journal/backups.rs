//! Backups, and the copy into PostgreSQL.

use std::sync::atomic::{AtomicBool, Ordering};

use super::released::{last_ball, play_an_evening};
use crate::support::{Contents, Party, Postgres, Server, boliche, read_feed, run, run_with};

#[tokio::test]
async fn a_backup_restores_every_session_and_table() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    play_an_evening(&server).await;
    let (data, backup) = (server.data(), folder.path().join("it's 100% a backup?"));
    let back_up = || run(&["backup", "--data", data.to_str().unwrap(), backup.to_str().unwrap()]);
    assert_eq!(back_up().code, Some(0));
    assert!(back_up().stderr.contains("it already exists"));

    let restored = Server::start(&["--data", backup.to_str().unwrap()]);
    restored.lanes().record_roll(last_ball()).await.unwrap();
    assert_eq!(Contents::of(&restored).await, Contents::of(&server).await);
}

#[tokio::test]
async fn a_backup_taken_during_play_is_one_moment_of_it() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let (data, backup) = (server.data(), folder.path().to_owned());
    let (done, mut states) = (AtomicBool::new(false), Vec::new());
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10; 11]).await;
    let play = async {
        while !done.load(Ordering::Relaxed) {
            states.push(party.session.clone());
            party.bowl(&[10]).await;
            states.push(party.session.clone());
            party.undo_roll(Default::default()).await.unwrap();
        }
        states.push(party.session.clone());
    };
    let back_up = async {
        let command = move || run(&["backup", "--data", data.to_str().unwrap(), backup.to_str().unwrap()]);
        assert_eq!(tokio::task::spawn_blocking(command).await.unwrap().code, Some(0));
        done.store(true, Ordering::Relaxed);
    };
    tokio::join!(play, back_up);

    let restored = Contents::of(&Server::start(&["--data", folder.path().to_str().unwrap()])).await;
    let session = &restored.sessions[0].0;
    assert!(states.contains(session));
    assert_eq!(restored.best_games.len(), usize::from(session.game.as_ref().unwrap().complete));
}

#[test]
fn a_folder_with_no_venue_is_not_backed_up() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run(&["backup", "--data", folder.path().to_str().unwrap(), folder.path().join("to").to_str().unwrap()]);
    assert!(ran.code == Some(1) && ran.stderr.contains("it holds no venue's data"), "{ran:?}");
}

#[test]
fn a_venue_on_postgres_is_not_backed_up_from_old_files() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let mut backup = boliche();
    backup
        .arg("backup")
        .arg(folder.path())
        .env("BOLICHE_DATA", server.data())
        .env("BOLICHE_DATABASE_URL", "postgres://");
    assert!(run_with(&mut backup, "").stderr.contains("pg_dump"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_into_postgres_has_every_session_and_table() {
    let (mut server, postgres) = (Server::start(&[]), Postgres::new());
    play_an_evening(&server).await;
    let (original, feed, data) = (Contents::of(&server).await, read_feed(&server, "").await, server.data());
    let copy = || run(&["copy", "--data", data.to_str().unwrap(), "--database-url", &postgres.url]);
    assert!(copy().stderr.contains("another boliche is using it"));
    server.kill();
    assert_eq!(
        copy().stdout,
        "sessions copied: 2\ntables copied: 2\nleagues copied: 0\nbookings copied: 0\nbowlers copied: 0\n"
    );
    assert!(copy().stderr.contains("it already holds sessions"));

    let copied = Server::start(&["--database-url", &postgres.url]);
    copied.lanes().record_roll(last_ball()).await.unwrap();
    assert_eq!((Contents::of(&copied).await, read_feed(&copied, "").await), (original, feed));
    Party::open(copied.lanes(), 9, &["Ana"], &[10; 12]).await;
}
