//! `examples/export_games.py` holds exactly the venue's finished games, whatever happens to either.

mod program;

use boliche_proto::lane::v1::*;

use self::program::{Exporter, Row};
use crate::{
    erasure::{erase, files_with, named},
    support::{Contents, Party, Server, ball, eventually, run},
};

/// The finished lines, as the API shows them without the feed.
async fn finished(server: &Server) -> Vec<Row> {
    let mut rows = Vec::new();
    for (session, games, _) in Contents::of(server).await.sessions {
        for game in games {
            for Line { name, scorecard, handicap, .. } in game.lines {
                let card = scorecard.filter(|card| card.complete);
                rows.extend(card.map(|card| (session.id.clone(), game.number, name, card.text, card.total, handicap)));
            }
        }
    }
    rows.sort();
    rows
}

/// A party in which everyone bowls a perfect game, and leaves.
async fn play(server: &Server, names: &[&str]) {
    let mut party = Party::open(server.lanes(), 1, names, &vec![10; 12 * names.len()]).await;
    party.close_session(Default::default()).await.unwrap();
}

async fn until_level(exporter: &Exporter, server: &Server, count: usize) {
    let expected = finished(server).await;
    assert_eq!(expected.len(), count);
    eventually("the exporter has caught up", async || exporter.games().await.ok().filter(|rows| *rows == expected))
        .await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_correction_replaces_a_game_and_an_undo_withdraws_it() {
    let (server, mut exporter) = (Server::start(&[]), Exporter::new());
    let mut export = async || {
        let rows = exporter.run(&server).await.unwrap();
        assert_eq!(rows, finished(&server).await);
        Vec::from_iter(rows.into_iter().map(|(_, _, name, _, scratch, _)| format!("{name} {scratch}"))).join(", ")
    };
    assert_eq!(export().await, "");
    let mut party = Party::open(server.lanes(), 1, &["Ana", "Zé'); --"], &[10; 23]).await;
    party.bowl(&[10]).await;
    assert_eq!(export().await, "Ana 300, Zé'); -- 300");
    party.undo_roll(Default::default()).await.unwrap();
    assert_eq!(export().await, "Ana 300");

    let (player_id, balls) = (party.player_id(0), vec![ball(9), ball(0)]);
    party.correct_frame(CorrectFrameRequest { player_id, frame: 1, balls, ..Default::default() }).await.unwrap();
    party.bowl(&[7]).await;
    assert_eq!(export().await, "Ana 279, Zé'); -- 297");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn an_erased_name_leaves_its_file() {
    let (server, mut exporter) = (Server::start(&[]), Exporter::new());
    play(&server, &["Zuleika Quaresma de Albuquerque", "Rui"]).await;
    exporter.run(&server).await.unwrap();
    assert_eq!(files_with(exporter.folder.path(), &["zuleika"]), ["games.sqlite"]);
    erase(&server, named("Zuleika Quaresma de Albuquerque")).await.unwrap();
    assert_eq!(exporter.run(&server).await.unwrap(), finished(&server).await);
    assert_eq!(files_with(exporter.folder.path(), &["zuleika", "albuquerque"]), [""; 0]);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn it_resumes_after_a_kill_and_a_pause_of_several_pages() {
    let (server, mut exporter) = (Server::start(&[]), Exporter::new());
    exporter.start(&server, &["--follow"]);
    for count in 1..=2 {
        play(&server, &["Ana"]).await;
        until_level(&exporter, &server, count).await;
    }
    exporter.kill();
    for _ in 0..70 {
        play(&server, &["A", "B", "C", "D", "E", "F"]).await;
    }
    // Reading from the beginning again would write the first two games a second time.
    exporter
        .execute(
            "CREATE TRIGGER twice BEFORE INSERT ON games WHEN new.name = 'Ana' BEGIN SELECT raise(FAIL, 'twice'); END",
        )
        .await;
    assert_eq!(exporter.run(&server).await.unwrap(), finished(&server).await);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_run_that_dies_within_a_page_keeps_neither_its_games_nor_its_cursor() {
    let (server, mut exporter) = (Server::start(&[]), Exporter::new());
    exporter.run(&server).await.unwrap();
    play(&server, &["Ana", "Bob"]).await;
    exporter
        .execute(
            "CREATE TRIGGER die BEFORE INSERT ON games WHEN new.name = 'Bob' BEGIN SELECT raise(FAIL, 'died'); END",
        )
        .await;
    assert!(exporter.run(&server).await.unwrap_err().contains("died"));
    assert_eq!(exporter.games().await.unwrap(), []);
    exporter.execute("DROP TRIGGER die").await;
    assert_eq!(exporter.run(&server).await.unwrap(), finished(&server).await);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn it_waits_out_a_restart_of_the_server() {
    let (mut server, mut exporter) = (Server::start(&[]), Exporter::new());
    play(&server, &["Ana"]).await;
    exporter.start(&server, &["--follow"]);
    until_level(&exporter, &server, 1).await;
    server.kill();
    eventually("the exporter meets the outage", async || exporter.log().contains("retrying").then_some(())).await;
    server.restart();
    play(&server, &["Bob"]).await;
    until_level(&exporter, &server, 2).await;
    assert!(!exporter.log().contains("starting again"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn it_starts_again_when_a_backup_is_served_in_place_of_the_data() {
    let (server, mut exporter, folder) = (Server::start(&[]), Exporter::new(), tempfile::tempdir().unwrap());
    let backup = folder.path().join("backup");
    play(&server, &["Ana"]).await;
    assert_eq!(run(&["backup", "--data", server.data().to_str().unwrap(), backup.to_str().unwrap()]).code, Some(0));
    play(&server, &["Lost"]).await;
    assert_eq!(exporter.run(&server).await.unwrap().len(), 2);

    // By now the restored venue has given the cursor's position to another event.
    let restored = Server::start(&["--data", backup.to_str().unwrap()]);
    play(&restored, &["Bob", "Cleo"]).await;
    assert_eq!(exporter.run(&restored).await.unwrap(), finished(&restored).await);
    assert!(exporter.log().contains("starting again"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn it_needs_the_staff_token_where_there_is_one() {
    const TOKEN: &str = "the-staff-token-of-this-test";
    let (server, mut exporter) = (Server::start(&[]), Exporter::new());
    play(&server, &["Ana"]).await;
    let expected = finished(&server).await;
    let server = server.env("BOLICHE_STAFF_TOKEN", TOKEN).started();
    let refusal = exporter.run(&server).await.unwrap_err();
    assert!(refusal.starts_with("refused: ") && refusal.contains("token"), "{refusal}");
    exporter.token = TOKEN;
    assert_eq!(exporter.run(&server).await.unwrap(), expected);
}
