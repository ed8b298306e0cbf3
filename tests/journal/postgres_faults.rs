//! Connections to PostgreSQL that go silent, and venues that share a database.

use std::collections::BTreeMap;

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, postgres::PgListener};
use tokio::time::timeout;
use tonic::Code;
use tonic_health::pb::health_check_response::ServingStatus;

use crate::support::{
    Party, Postgres, Server, WAIT_LIMIT, ball, becomes_healthy, eventually, health, refused, retried, until,
};

/// One journal in a process, so that it has one listener.
fn lane_session(scoring: &Server, url: &str) -> Server {
    Server::start(&["lane-session", "--scoring", &scoring.url, "--database-url", url])
}

/// The `LISTEN` statement of each backend that has run one, by process id.
type Listeners = BTreeMap<String, String>;

/// Waits for listeners besides those known.
async fn new_listeners(postgres: &Postgres, known: &Listeners) -> Listeners {
    eventually("a new connection listens", async || {
        let rows =
            postgres.sql("SELECT pid, query FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND state = 'idle'");
        let found = rows.iter().filter_map(|row| row.split_once('|')).filter(|(pid, _)| !known.contains_key(*pid));
        Some(found.map(|(pid, query)| (pid.into(), query.into())).collect()).filter(|new: &Listeners| !new.is_empty())
    })
    .await
}

/// Enough reads at once to use every connection of the pool.
async fn many_reads(server: &Server) {
    let read = async || server.lanes().list_sessions(ListSessionsRequest::default()).await;
    for listed in join_all((0..32).map(|_| retried(read))).await {
        assert_eq!(listed.unwrap().get_ref().sessions.len(), 1);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn health_fails_while_all_is_silent() {
    let postgres = Postgres::new();
    let proxy = postgres.proxy();
    let server = Server::start(&["--database-url", &Postgres::url_at(&proxy.address)]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    becomes_healthy(&server).await;

    proxy.silence_new_connections(true);
    proxy.silence_open_connections();
    until("health notices, with no call to tell it", async || health(&server).await == ServingStatus::NotServing).await;
    let roll = RecordRollRequest { ball: Some(ball(7)), request_id: "seven".into(), ..Default::default() };
    let outcome = timeout(WAIT_LIMIT, party.record_roll(roll.clone())).await.expect("the call hangs");
    assert!(matches!(refused(outcome).0, Code::Unavailable | Code::DeadlineExceeded));
    assert_eq!(health(&server).await, ServingStatus::NotServing);

    proxy.silence_new_connections(false);
    becomes_healthy(&server).await;
    retried(async || party.record_roll(roll.clone()).await).await.unwrap();
    assert_eq!(party.session.revision, 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn idle_connections_that_go_silent_are_replaced() {
    let (postgres, scoring) = (Postgres::new(), Server::start(&["scoring"]));
    let proxy = postgres.proxy();
    let mut server = lane_session(&scoring, &Postgres::url_at(&proxy.address));
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let silenced = new_listeners(&postgres, &Listeners::new()).await;
    many_reads(&server).await;

    proxy.silence_open_connections();
    tokio::join!(many_reads(&server), party.bowl_with_retries(7));
    assert_eq!(party.session.revision, 2);
    becomes_healthy(&server).await;
    let replaced = new_listeners(&postgres, &silenced).await;
    assert!(replaced.values().eq(silenced.values()), "{silenced:?} became {replaced:?}");

    // Nor does a silent connection keep the server from stopping.
    proxy.silence_open_connections();
    server.stop().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn connections_that_go_silent_during_a_query_are_replaced() {
    let (postgres, scoring) = (Postgres::new(), Server::start(&["scoring"]));
    let proxy = postgres.proxy();
    let server = lane_session(&scoring, &Postgres::url_at(&proxy.address));
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;

    // Locked tables hold every connection of the pool in the middle of a read.
    let tables = postgres.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").join(", ");
    let mut locker = PgConnection::connect(&postgres.url).await.unwrap();
    locker.execute(AssertSqlSafe(format!("BEGIN; LOCK {tables}"))).await.unwrap();
    let silence = async {
        let mut before = 0;
        until("no more reads join those that wait", async || {
            let waiting = postgres.sql("SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'").len();
            std::mem::replace(&mut before, waiting) == waiting && waiting > 2
        })
        .await;
        proxy.silence_open_connections();
        locker.close().await.unwrap();
    };
    tokio::join!(many_reads(&server), silence);
    party.bowl_with_retries(7).await;
    becomes_healthy(&server).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn venues_in_two_schemas_hear_nothing_of_each_other() {
    let (postgres, scoring) = (Postgres::new(), Server::start(&["scoring"]));
    postgres.sql("CREATE SCHEMA north; CREATE SCHEMA south");
    let venue = |schema| lane_session(&scoring, &format!("{}?options=-csearch_path%3D{schema}", postgres.url));
    let north = venue("north");
    let in_the_north = new_listeners(&postgres, &Listeners::new()).await;
    let south = venue("south");
    let in_the_south = new_listeners(&postgres, &in_the_north).await;
    let (north_channels, south_channels) = (channels(&in_the_north), channels(&in_the_south));
    assert!(north_channels.iter().all(|channel| !south_channels.contains(channel)), "both have {north_channels:?}");

    let mut listener = PgListener::connect(&postgres.url).await.unwrap();
    listener.listen_all(north_channels.iter().chain(&south_channels).copied()).await.unwrap();
    let party = Party::open(south.lanes(), 1, &["Ana"], &[]).await;
    let notification = timeout(WAIT_LIMIT, listener.recv()).await.expect("nobody was notified").unwrap();
    assert!(south_channels.contains(&notification.channel()), "{notification:?}");

    assert_eq!(refused(Party { client: north.lanes(), ..party }.read().await).0, Code::NotFound);
    Party::open(north.lanes(), 1, &["Bob"], &[]).await;
}

fn channels(listeners: &Listeners) -> Vec<&str> {
    let statements = listeners.values().flat_map(|query| query.split(';'));
    statements.filter_map(|statement| Some(statement.trim().strip_prefix("LISTEN ")?.trim_matches('"'))).collect()
}
