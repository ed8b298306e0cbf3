//! Erasing on PostgreSQL, where other replicas have the name in memory.

use boliche_proto::lane::v1::*;
use futures_util::future::join;

use super::{
    erase,
    everywhere::{assert_only_she_is_gone, her},
    has_any, named,
    venue::{Reads, SPELLINGS},
};
use crate::support::{Party, Postgres, Server, next, retried, run};

fn replica(postgres: &Postgres) -> Server {
    Server::start(&["--database-url", &postgres.url, "--time-zone", "UTC"])
}

/// A dump has bytes in hex, unless it is asked for otherwise.
fn tables_have(postgres: &Postgres, texts: &[&str]) -> bool {
    let url = format!("{}?options=-cbytea_output%3Descape", postgres.url);
    has_any(postgres.run("pg_dump", &["--dbname", &url]).as_bytes(), texts)
}

fn assert_checks(postgres: &Postgres) {
    let ran = run(&["check", "--database-url", &postgres.url]);
    assert_eq!(ran.code, Some(0), "{ran:?}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn she_is_in_no_table_and_no_replicas_reply() {
    let postgres = Postgres::new();
    let (a, b) = (replica(&postgres), replica(&postgres));
    let reads = Reads::of_new_venue(&a).await;
    let before = reads.answers(&b).await;
    let mut states = b.lanes().watch_lane(WatchLaneRequest { lane: 7 }).await.unwrap().into_inner();
    assert!(SPELLINGS.iter().skip(1).all(|text| tables_have(&postgres, &[text])));

    assert_eq!(erase(&a, her()).await.unwrap().len(), 14);
    for server in [&b, &a] {
        assert_only_she_is_gone(&before, &reads.answers(server).await, "");
    }
    while has_any(format!("{:?}", next(&mut states).await).as_bytes(), &SPELLINGS) {}
    assert!(!tables_have(&postgres, &SPELLINGS));
    assert_checks(&postgres);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_replica_that_changes_her_meanwhile_does_not_bring_the_name_back() {
    let postgres = Postgres::new();
    let (a, b) = (replica(&postgres), replica(&postgres));
    for lane in 1..=8 {
        let mut party = Party::open(b.lanes(), lane, &["Zuleika"], &[10; 12]).await;
        // Each of these stores the whole player again, with the name that the replica has in memory.
        let changes = async {
            for handicap in 1..=30 {
                let change =
                    UpdatePlayerRequest { player_id: "p1".into(), handicap: Some(handicap), ..Default::default() };
                party.update_player(change).await.unwrap();
            }
        };
        let erasure = async {
            let mut states = a.lanes().watch_lane(WatchLaneRequest { lane }).await.unwrap().into_inner();
            while next(&mut states).await.session.unwrap().revision < lane.into() {}
            retried(async || erase(&a, named("Zuleika")).await).await.unwrap()
        };
        assert_eq!(join(changes, erasure).await.1.len(), 1);
    }
    assert!(!tables_have(&postgres, &["zuleika"]));
    assert_checks(&postgres);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_replica_that_has_not_heard_cannot_store_the_name_again() {
    let postgres = Postgres::new();
    let (a, b) = (replica(&postgres), replica(&postgres));
    let mut party = Party::open(b.lanes(), 1, &["Zuleika"], &[]).await;
    b.signal("STOP");
    postgres.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'");
    let alias = erase(&a, named("Zuleika")).await.unwrap().remove(0).alias;
    b.signal("CONT");
    let change = UpdatePlayerRequest { player_id: "p1".into(), away: Some(true), ..Default::default() };
    party.update_player(change).await.unwrap();
    assert_eq!(party.session.players[0].name, alias);
    assert!(!tables_have(&postgres, &["zuleika"]));
}
