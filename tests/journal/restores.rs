//! `boliche restore`, and backups that must not be trusted.

use std::{fs, path::Path};

use super::released::play_an_evening;
use crate::support::{Contents, Data, Party, Ran, Server, boliche};

fn back_up(data: &Data) -> (Data, Ran) {
    let backup = Data::sqlite();
    let ran = data.run(&["backup", backup.flags()[1]]);
    (backup, ran)
}

fn restore(backup: &Data, data: &Data, flags: &[&str]) -> Ran {
    data.run(&[&["restore", backup.flags()[1]], flags].concat())
}

fn assert_refused(ran: Ran, cause: &str) {
    assert!(ran.code == Some(1) && ran.stderr.contains(cause), "{ran:?}");
}

#[tokio::test]
async fn a_restore_replaces_a_killed_venue_and_keeps_what_was_there() {
    let data = Data::sqlite();
    let mut server = data.serve();
    play_an_evening(&server).await;
    let (backed_up, (backup, _)) = (Contents::of(&server).await, back_up(&data));
    Party::open(server.lanes(), 9, &["Later"], &[]).await;
    let later = Contents::of(&server).await;
    assert_refused(restore(&backup, &data, &[]), "another boliche is using it");
    server.kill();
    assert_refused(restore(&data, &data, &[]), "the venue's own folder");

    let ran = restore(&backup, &data, &[]);
    let former = data.folder().join("replaced-1");
    let said = format!(
        "sessions restored: 2\ntables restored: 2\nleagues restored: 0\nbookings restored: 0\nbowlers restored: 0\n\
         the data that was there is now in {}\n",
        former.display()
    );
    assert_eq!((ran.code, ran.stdout), (Some(0), said));
    assert_eq!(Contents::of(&data.serve()).await, backed_up);
    assert_eq!(Contents::of(&Server::start(&["--data", former.to_str().unwrap()])).await, later);
}

#[tokio::test]
async fn a_backup_copied_over_a_killed_venue_is_refused_and_not_mixed_with_it() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let (backup, _) = back_up(&data);
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    server.kill();
    fs::copy(backup.folder().join("sessions.sqlite"), data.folder().join("sessions.sqlite")).unwrap();
    assert_refused(data.run(&["serve", "--listen", "127.0.0.1:0"]), "belongs to a file that it replaced");
    assert_eq!(restore(&backup, &data, &[]).code, Some(0));
    assert_eq!(Contents::of(&data.serve()).await.sessions, []);
}

#[tokio::test]
async fn a_backup_that_was_cut_short_is_refused_by_every_command() {
    let (data, empty) = (Data::sqlite(), Data::sqlite());
    drop(data.serve());
    let (backup, _) = back_up(&data);
    fs::remove_file(backup.folder().join("tables.sqlite")).unwrap();
    assert_refused(restore(&backup, &empty, &[]), "was cut short");
    assert_refused(backup.run(&["serve", "--listen", "127.0.0.1:0"]), "was cut short");
    assert_refused(backup.run(&["check"]), "was cut short");
    assert_refused(backup.run(&["copy", "--database-url", "postgres://"]), "was cut short");

    // The same from a release that wrote no manifest.
    let old = Data::sqlite().with_released("format-1").await;
    assert_eq!(restore(&old, &empty, &[]).stdout, "sessions restored: 5\ntables restored: 2\n");
    fs::remove_file(old.folder().join("tables.sqlite")).unwrap();
    assert_refused(restore(&old, &empty, &[]), "it lacks tables.sqlite");
}

#[tokio::test]
async fn a_backup_that_fails_between_its_files_does_not_look_whole() {
    let data = Data::sqlite();
    data.serve().stop().await;
    fs::write(data.folder().join("sessions.sqlite"), "not a database".repeat(100)).unwrap();
    let (backup, ran) = back_up(&data);
    assert_refused(ran, "sessions.sqlite");
    assert_refused(backup.run(&["serve", "--listen", "127.0.0.1:0"]), "was cut short");
}

#[tokio::test]
async fn damage_is_backed_up_loudly_and_restored_only_on_request() {
    let (data, target) = (Data::sqlite(), Data::sqlite());
    let server = data.serve();
    let party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    data.edit("UPDATE session_events SET checksum = 0").await;
    let (backup, ran) = back_up(&data);
    assert_refused(ran, &format!("session {} is damaged", party.id()));
    let (unread, output) = std::io::pipe().unwrap();
    drop(unread);
    let mut check = boliche();
    check.arg("check").args(data.flags()).stdout(output.try_clone().unwrap()).stderr(output);
    assert_eq!(check.status().unwrap().code(), Some(1), "a closed pipe hid the damage");

    assert_refused(restore(&backup, &target, &[]), "nothing was restored");
    assert!(names(target.folder()).iter().all(|name| name.ends_with(".lock")));
    assert_eq!(restore(&backup, &target, &["--accept-damage"]).code, Some(0));
    assert_eq!(target.number("SELECT COUNT(*) FROM session_events").await, 1);
    let (_, again) = back_up(&target);
    assert!(again.code == Some(0) && again.stderr.contains("(accepted)"), "{again:?}");
}

fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
