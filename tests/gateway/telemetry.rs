//! Metrics and logs.

use boliche_proto::lane::v1::*;
use serde_json::Value;

use super::{LANES, a_game};
use crate::support::{Apart, Party, Server, ball, eventually, http};

#[tokio::test]
async fn metrics_count_calls_errors_commits_and_watchers() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    party.bowl(&[3, 4]).await;
    party.record_roll(RecordRollRequest { ball: Some(ball(11)), ..Default::default() }).await.unwrap_err();
    let watch = server.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap();
    http()
        .post(format!("{}/{LANES}/Invented", server.url))
        .header("content-type", "application/grpc-web")
        .send()
        .await
        .unwrap();

    let shows = async |line: String| {
        eventually(&line, async || {
            let page = http().get(format!("{}/metrics", server.url)).send().await.unwrap().text().await.unwrap();
            assert!(!page.contains("Invented"));
            page.lines().any(|shown| shown == line).then_some(())
        })
        .await;
    };
    let labels = |method| format!("server=\"gateway\",method=\"{LANES}/{method}\"");
    shows(format!("boliche_calls_total{{{},code=\"Ok\"}} 2", labels("RecordRoll"))).await;
    shows(format!("boliche_calls_total{{{},code=\"InvalidArgument\"}} 1", labels("RecordRoll"))).await;
    shows(format!("boliche_call_seconds_count{{{}}} 3", labels("RecordRoll"))).await;
    shows("boliche_commits_total{journal=\"session\",outcome=\"ok\"} 3".into()).await;
    shows(format!("boliche_watchers{{{}}} 1", labels("WatchLane"))).await;
    drop(watch);
    shows(format!("boliche_watchers{{{}}} 0", labels("WatchLane"))).await;
}

#[tokio::test]
async fn one_trace_id_follows_a_call_through_the_logs() {
    let venue = Apart::prepare()
        .map(|server| server.env("RUST_LOG", "boliche=debug").env("BOLICHE_LOG_FORMAT", "json").started());
    Party::open(venue.gateway.lanes(), 1, &["Ana"], &[]).await;
    let traces = |server: &Server, method: &str| -> Vec<Value> {
        let lines: Vec<Value> = server.log().lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let calls = lines.into_iter().filter(|line| line["method"].as_str().is_some_and(|name| name.ends_with(method)));
        calls.map(|line| line["trace_id"].clone()).collect()
    };
    let trace = eventually("the gateway logs the call", async || traces(&venue.gateway, "OpenSession").pop()).await;
    assert_eq!(trace.as_str().unwrap().len(), 32);
    for (server, method) in [(&venue.lanes, "OpenSession"), (&venue.scoring, "ScoreFrames")] {
        eventually("the service logs it", async || traces(server, method).contains(&trace).then_some(())).await;
    }
}

#[tokio::test]
async fn json_logs_begin_with_the_server_and_give_durations_as_numbers() {
    let server = Server::prepare(&["scoring", "--log-format", "json"]).env("RUST_LOG", "boliche=debug").started();
    server.scoring().score_frames(a_game()).await.unwrap();
    let records = || server.log().lines().filter_map(|line| serde_json::from_str(line).ok()).collect::<Vec<Value>>();
    let call = eventually("the call is logged", async || records().into_iter().find(|line| line["code"] == "Ok")).await;
    assert!(call["took_ms"].is_f64(), "{call}");
    let first = records().remove(0);
    assert_eq!(
        [&first["name"], &first["version"], &first["address"]],
        ["boliche-scoring", env!("CARGO_PKG_VERSION"), &server.address]
    );
}
