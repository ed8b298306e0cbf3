//! Metrics, logs and traces.

use std::sync::{Arc, Mutex};

use axum::{Router, body::Bytes};
use boliche_proto::lane::v1::*;
use serde_json::Value;
use tokio::net::TcpListener;
use tonic::Request;

use super::LANES;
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
async fn a_callers_trace_reaches_the_collector_from_every_service() {
    let (listener, exports) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (endpoint, received) = (format!("http://{}", listener.local_addr().unwrap()), exports.clone());
    let collector = Router::new().fallback(async move |body: Bytes| received.lock().unwrap().push(body));
    tokio::spawn(async { axum::serve(listener, collector).await });

    for (protocol, digit) in [("http/protobuf", b'a'), ("grpc", b'b')] {
        let venue = Apart::prepare().map(|server| {
            let server =
                server.env("OTEL_EXPORTER_OTLP_ENDPOINT", &endpoint).env("OTEL_EXPORTER_OTLP_PROTOCOL", protocol);
            server.env("OTEL_BSP_SCHEDULE_DELAY", "20").env("NO_PROXY", "*").started()
        });
        let party = Party::open(venue.gateway.lanes(), 1, &["Ana"], &[]).await;
        let mut roll =
            Request::new(RecordRollRequest { session_id: party.id(), ball: Some(ball(1)), ..Default::default() });
        // A trace id whose bytes are letters, so that it can be found in an export without decoding that.
        let parent = format!("00-{}-0123456789abcdef-01", format!("{digit:x}").repeat(16));
        roll.metadata_mut().insert("traceparent", parent.parse().unwrap());
        venue.gateway.lanes().record_roll(roll).await.unwrap();

        for service in ["boliche-gateway", "boliche-lane-session", "boliche-scoring"] {
            let wanted = |export: &Bytes| {
                let text = String::from_utf8_lossy(export);
                text.contains(service) && text.contains(&char::from(digit).to_string().repeat(16))
            };
            eventually(service, async || exports.lock().unwrap().iter().any(wanted).then_some(())).await;
        }
    }
}
