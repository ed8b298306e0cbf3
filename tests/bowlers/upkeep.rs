//! Bowlers through outages, restores, damage and a copy.

use std::fs;

use super::*;
use crate::support::{Data, Postgres, run, until};

#[tokio::test]
async fn a_service_apart_catches_up_and_follows_the_lanes_back_in_time() {
    let (data, folder) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let (mut venue, backup) = (data.serve(), folder.path().join("backup"));
    let mut apart = Server::start(&["bowlers", "--lane-session", &venue.url]);
    let id = new_bowler(&apart.bowlers(), "Ana").await;
    let has = async |apart: &Server, games_and_high| {
        let read = async || get(&apart.bowlers(), &id).await.map(|it| (it.games, it.high_game)).ok();
        until("the games have come", async || read().await == Some(games_and_high)).await;
    };
    bowl(&venue, 1, &id, &NINES).await;
    has(&apart, (1, 90)).await;
    assert_eq!(data.run(&["backup", backup.to_str().unwrap()]).code, Some(0));
    apart.kill();
    bowl(&venue, 2, &id, &PERFECT).await;
    apart.restart();
    has(&apart, (2, 300)).await;

    venue.kill();
    assert_eq!(data.run(&["restore", backup.to_str().unwrap()]).code, Some(0));
    venue.restart();
    has(&apart, (1, 90)).await;
}

#[tokio::test]
async fn bowlers_are_backed_up_restored_and_checked_and_a_damaged_one_can_be_removed() {
    let (data, folder) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let (mut server, backup) = (data.serve(), folder.path().to_str().unwrap());
    let (id, double) = (new_bowler(&server.bowlers(), "Ana").await, new_bowler(&server.bowlers(), "Anna").await);
    bowl(&server, 1, &double, &PERFECT).await;
    merge(&server.bowlers(), &double, &id, "").await.unwrap();
    assert_eq!(settled(&server, &id).await, (1, 300, 300));
    assert_eq!(data.run(&["backup", backup]).code, Some(0));
    assert!(run(&["check", "--data", backup]).stdout.contains("bowlers checked: 2, damaged: 0"));

    server.stop().await;
    data.edit(&format!("DELETE FROM bowler_events WHERE revision = 1 AND record = '{id}'")).await;
    server.restart();
    assert_eq!(refused(get(&server.bowlers(), &id).await).1, "DATA_DAMAGED");
    assert_eq!(find(&server.bowlers(), "an").await.len(), 1);
    server.bowlers().remove_bowler(RemoveBowlerRequest { bowler_id: id.clone(), ..Default::default() }).await.unwrap();
    assert_eq!(find(&server.bowlers(), "an").await, []);

    server.stop().await;
    fs::remove_file(data.folder().join("bowlers.sqlite")).unwrap();
    assert!(data.run(&["restore", backup]).stdout.contains("bowlers restored: 2"));
    server.restart();
    assert_eq!(settled(&server, &double).await, (1, 300, 300));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_has_the_bowlers_and_replicas_count_each_game_once() {
    let (mut server, postgres) = (Server::start(&[]), Postgres::new());
    let id = new_bowler(&server.bowlers(), "Ana").await;
    bowl(&server, 1, &id, &PERFECT).await;
    assert_eq!(settled(&server, &id).await, (1, 300, 300));
    server.stop().await;
    let copied = run(&["copy", "--data", server.data().to_str().unwrap(), "--database-url", &postgres.url]);
    assert!(copied.stdout.contains("bowlers copied: 1"), "{copied:?}");

    let replicas = [(); 2].map(|()| Server::start(&["--database-url", &postgres.url]));
    for (lane, replica) in (2..=21).zip(replicas.iter().cycle()) {
        bowl(replica, lane, &id, &NINES).await;
    }
    for replica in &replicas {
        assert_eq!(settled(replica, &id).await, (21, 100, 300));
    }
}
