//! Traces, and the collector that they go to.

use std::sync::{Arc, Mutex};

use axum::{Router, body::Bytes, http::StatusCode};
use boliche_proto::lane::v1::*;
use serde_json::json;
use tokio::net::TcpListener;
use tonic::Request;

use super::{SCORE_FRAMES, a_game};
use crate::support::{Apart, Certificate, Party, Server, ball, http, until};

const PROTOCOLS: [&str; 2] = ["http/protobuf", "grpc"];

/// Its trace id is sixteen letters, so that it can be found in an export without decoding that.
const PARENT: &str = "00-61616161616161616161616161616161-0123456789abcdef-01";
const TRACE_ID: &str = "aaaaaaaaaaaaaaaa";

struct Collector {
    address: String,
    exports: Arc<Mutex<Vec<Bytes>>>,
}

impl Collector {
    async fn answering(status: StatusCode) -> Self {
        let (listener, exports) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(Mutex::new(Vec::new())));
        let (address, received) = (listener.local_addr().unwrap().to_string(), exports.clone());
        let router = Router::new().fallback(async move |body: Bytes| {
            received.lock().unwrap().push(body);
            status
        });
        tokio::spawn(async { axum::serve(listener, router).await });
        Self { address, exports }
    }

    async fn receives(&self, words: &[&str]) {
        let wanted = |export: &Bytes| words.iter().all(|word| String::from_utf8_lossy(export).contains(word));
        until(&format!("an export has {words:?}"), async || self.exports.lock().unwrap().iter().any(wanted)).await;
    }
}

fn exporting(server: Server, endpoint: &str, protocol: &str) -> Server {
    let server = server.env("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint).env("OTEL_EXPORTER_OTLP_PROTOCOL", protocol);
    server.env("OTEL_BSP_SCHEDULE_DELAY", "20").env("NO_PROXY", "*")
}

#[tokio::test]
async fn a_callers_trace_reaches_the_collector_from_every_service() {
    for protocol in PROTOCOLS {
        let collector = Collector::answering(StatusCode::OK).await;
        let endpoint = format!("http://{}", collector.address);
        let venue = Apart::prepare().map(|server| exporting(server, &endpoint, protocol).started());
        let party = Party::open(venue.gateway.lanes(), 1, &["Ana"], &[]).await;
        let mut roll =
            Request::new(RecordRollRequest { session_id: party.id(), ball: Some(ball(1)), ..Default::default() });
        roll.metadata_mut().insert("traceparent", PARENT.parse().unwrap());
        roll.metadata_mut().insert("tracestate", "vendor=7".parse().unwrap());
        venue.gateway.lanes().record_roll(roll).await.unwrap();

        for service in ["boliche-gateway", "boliche-lane-session", "boliche-scoring"] {
            collector.receives(&[service, TRACE_ID, "vendor=7"]).await;
        }
    }
}

#[tokio::test]
async fn tracestate_survives_json_and_pages_on_a_gateway_with_no_collector() {
    let (collector, venue) = (Collector::answering(StatusCode::OK).await, Apart::prepare());
    let start = |server| exporting(server, &format!("http://{}", collector.address), "http/protobuf").started();
    let (_scoring, _lanes, gateway) = (start(venue.scoring), start(venue.lanes), venue.gateway.started());
    for (state, request) in [
        ("by=json", http().post(format!("{}/{SCORE_FRAMES}", gateway.url)).json(&json!({}))),
        ("by=page", http().get(format!("{}/sessions", gateway.url))),
    ] {
        request.header("traceparent", PARENT).header("tracestate", state).send().await.unwrap();
        collector.receives(&[TRACE_ID, state]).await;
    }
}

#[tokio::test]
async fn an_https_collector_gets_spans_if_it_is_trusted() {
    let (own, other) = (Certificate::new(), Certificate::new());
    for protocol in PROTOCOLS {
        let collector = Collector::answering(StatusCode::OK).await;
        let endpoint = format!("https://{}", own.serve(&collector.address).await);
        let call_trusting = async |trusted: &Certificate| {
            let server = exporting(Server::prepare(&["scoring"]), &endpoint, protocol);
            let server = server.env("SSL_CERT_FILE", &trusted.cert).started();
            server.scoring().score_frames(a_game()).await.unwrap();
            server
        };
        let distrustful = call_trusting(&other).await;
        until("the failure is logged", async || distrustful.log().contains("cannot export spans")).await;
        assert!(collector.exports.lock().unwrap().is_empty());

        let _trusting = call_trusting(&own).await;
        collector.receives(&["ScoreFrames"]).await;
    }
}

#[tokio::test]
async fn failed_exports_are_logged_but_not_each_one() {
    let collector = Collector::answering(StatusCode::UNAUTHORIZED).await;
    let endpoint = format!("http://{}", collector.address);
    let server = exporting(Server::prepare(&["scoring"]), &endpoint, "http/protobuf").started();
    until("several exports have failed", async || {
        server.scoring().score_frames(a_game()).await.unwrap();
        collector.exports.lock().unwrap().len() > 3
    })
    .await;
    let log = server.log();
    assert!(log.matches("cannot export spans").count() == 1 && log.contains("status code: 401"), "{log}");
}
