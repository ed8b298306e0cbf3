//! The metrics that are read when Prometheus asks.

use boliche_proto::lane::v1::BlockLaneRequest;

use crate::support::{Party, Postgres, Server, http, until};

/// `None` if the page has no such series.
async fn figure(server: &Server, series: &str) -> Option<i64> {
    let page = http().get(format!("{}/metrics", server.url)).send().await.unwrap().text().await.unwrap();
    assert_eq!(page.find("# EOF\n"), Some(page.len() - 6));
    page.lines().find_map(|line| line.strip_prefix("boliche_")?.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
}

async fn comes_to(server: &Server, series: &str, value: i64) {
    until(&format!("{series} is {value}"), async || figure(server, series).await == Some(value)).await;
}

#[tokio::test]
async fn they_show_the_build_the_sessions_the_database_and_a_consumer_that_has_lost_its_feed() {
    let scoring = Server::start(&["scoring"]);
    let mut lanes = Server::start(&["lane-session", "--scoring", &scoring.url]);
    let bowlers = Server::start(&["bowlers", "--lane-session", &lanes.url]);
    let build = format!("build_info{{version=\"{}\"}}", env!("CARGO_PKG_VERSION"));
    assert_eq!(figure(&scoring, &build).await, Some(1));

    Party::open(lanes.lanes(), 1, &["Ana"], &[]).await;
    Party::open(lanes.lanes(), 2, &["Bob"], &[]).await.close_session(Default::default()).await.unwrap();
    lanes.control().block_lane(BlockLaneRequest { lane: 3, ..Default::default() }).await.unwrap();
    assert_eq!(figure(&lanes, "open_sessions").await, Some(1));
    assert_eq!(figure(&lanes, r#"database_up{journal="session"}"#).await, Some(1));
    assert!(figure(&lanes, r#"database_bytes{journal="session"}"#).await > Some(4096));
    assert_eq!(figure(&lanes, r#"feed_position{journal="session"}"#).await, Some(3));

    let lag = r#"consumer_lag_seconds{journal="bowler",consumer="games"}"#;
    comes_to(&bowlers, r#"consumer_position{journal="bowler",consumer="games"}"#, 3).await;
    assert_eq!(figure(&bowlers, lag).await, Some(0));
    lanes.kill();
    until("the consumer lags", async || figure(&bowlers, lag).await > Some(0)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn they_follow_postgres_through_an_outage() {
    let postgres = Postgres::new();
    let server = Server::start(&["--database-url", &postgres.url]);
    let (up, bytes) = (r#"database_up{journal="session"}"#, r#"database_bytes{journal="session"}"#);
    let lag = r#"consumer_lag_seconds{journal="booking",consumer="takings"}"#;
    comes_to(&server, up, 1).await;
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    comes_to(&server, "open_sessions", 1).await;
    assert!(figure(&server, bytes).await > Some(8192));

    postgres.stop();
    comes_to(&server, up, 0).await;
    assert_eq!((figure(&server, bytes).await, figure(&server, "open_sessions").await), (None, None));
    until("the consumer lags", async || figure(&server, lag).await > Some(0)).await;

    postgres.start();
    comes_to(&server, up, 1).await;
    comes_to(&server, lag, 0).await;
}
