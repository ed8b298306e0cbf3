//! SQLite files with a damaged page.

use std::fs;

use boliche_proto::lane::v1::*;
use tonic::Code;

use super::released::play_an_evening;
use crate::support::{Contents, Data, Party, ball, eventually, refused, run};

const PAGE_BYTES: usize = 4096;

#[tokio::test]
async fn no_zeroed_page_goes_unnoticed_and_derived_ones_are_rebuilt() {
    let data = Data::sqlite();
    let mut server = data.serve();
    play_an_evening(&server).await;
    let contents = Contents::of(&server).await;
    server.stop().await;
    let (file, backups) = (data.folder().join("sessions.sqlite"), tempfile::tempdir().unwrap());
    let essential = data
        .number("SELECT COUNT(*) FROM dbstat WHERE name IN ('sqlite_schema', 'session_format', 'session_events')")
        .await;
    let (whole, mut beyond_repair) = (fs::read(&file).unwrap(), 0);

    for page in 0..whole.len() / PAGE_BYTES {
        fs::write(&file, &whole).unwrap();
        let uses = format!("SELECT COUNT(*) FROM dbstat, session_format WHERE pageno = {page} + 1");
        if data.number(&uses).await == 0 {
            continue;
        }
        let mut damaged = whole.clone();
        damaged[page * PAGE_BYTES..][..PAGE_BYTES].fill(0);
        fs::write(&file, &damaged).unwrap();
        let backup = backups.path().join(page.to_string());
        for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["check"], &["backup", backup.to_str().unwrap()]] {
            let ran = data.run(command);
            assert!(ran.code == Some(1) && ran.stderr.contains("restore it from a backup"), "page {page}: {ran:?}");
        }
        assert!(fs::read(&file).unwrap() == damaged);

        if data.run(&["check", "--repair"]).code == Some(0) {
            server.restart();
            assert_eq!(Contents::of(&server).await, contents, "page {page}");
            server.stop().await;
        } else {
            beyond_repair += 1;
        }
    }
    assert!(beyond_repair <= essential && data.folder().join("replaced-10").exists(), "{beyond_repair}");
}

#[tokio::test]
async fn a_large_file_is_verified_while_it_serves_and_then_takes_no_more_writes() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    server.stop().await;
    data.edit("INSERT INTO session_entries VALUES ('filler', 'filler', 1, zeroblob(17000000))").await;
    let file = data.folder().join("sessions.sqlite");
    let mut bytes = fs::read(&file).unwrap();
    bytes[2_000 * PAGE_BYTES..][..PAGE_BYTES].fill(0);
    fs::write(&file, bytes).unwrap();

    server.restart();
    eventually("the damage is logged", async || server.log().contains("the file is damaged").then_some(())).await;
    assert_eq!(run(&["health", &server.url]).code, Some(1));
    let roll = RecordRollRequest { ball: Some(ball(7)), ..Default::default() };
    let refusal = Party { client: server.lanes(), ..party }.record_roll(roll).await;
    assert_eq!(refused(refusal), (Code::DataLoss, "DATA_DAMAGED".into()));
}

#[tokio::test]
async fn with_no_backup_the_sessions_on_other_pages_can_be_kept() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let mut parties = Vec::new();
    for lane in 1..=24 {
        parties.push(Party::open(server.lanes(), lane, &["Ana", "Bob"], &[1; 40]).await.session);
    }
    server.stop().await;
    let leaf = data.number("SELECT MIN(pageno) FROM dbstat WHERE name = 'session_events' AND pagetype = 'leaf'").await;
    let file = data.folder().join("sessions.sqlite");
    let mut bytes = fs::read(&file).unwrap();
    bytes[usize::try_from(leaf - 1).unwrap() * PAGE_BYTES..][..PAGE_BYTES].fill(0);
    fs::write(&file, bytes).unwrap();

    assert!(data.run(&["check", "--repair"]).stderr.contains("by adding --accept-damage"));
    let repaired = data.run(&["check", "--repair", "--accept-damage"]);
    assert!(repaired.code == Some(0) && repaired.stderr.contains("could not be read"), "{repaired:?}");
    server.restart();
    let mut kept = 0;
    for session in parties {
        match server.lanes().get_lane(GetLaneRequest { lane: session.lane }).await {
            Ok(reply) => kept += usize::from(reply.into_inner().session == Some(session)),
            Err(status) => assert_eq!(status.code(), Code::DataLoss),
        }
    }
    assert!((12..24).contains(&kept), "{kept}");
}
