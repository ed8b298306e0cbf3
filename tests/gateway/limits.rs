//! Bounds on size and on work in flight.

use std::time::Duration;

use axum::{body::Body, http::Request};
use boliche_proto::scoring::v1::{BatchScoreFramesRequest, ScoreFramesRequest, scoring_service_server::SERVICE_NAME};
use futures_util::{StreamExt, stream::FuturesUnordered};
use serde_json::json;
use tokio::net::TcpListener;
use tonic::{Code, codec::CompressionEncoding, service::Routes};
use tonic_health::ServingStatus;

use super::{SCORE_FRAMES, a_game};
use crate::support::{Apart, Server, WAIT_LIMIT, eventually, http, refused};

fn spaces(bytes: usize) -> ScoreFramesRequest {
    ScoreFramesRequest { notation: " ".repeat(bytes), ..Default::default() }
}

#[tokio::test]
async fn a_request_over_4_mib_is_refused_also_when_it_travels_compressed() {
    let venue = Apart::start();
    let (plain, too_large) = (venue.gateway.scoring(), (Code::ResourceExhausted, "REQUEST_TOO_LARGE".into()));
    for mut client in [plain.clone(), plain.send_compressed(CompressionEncoding::Gzip)] {
        assert_eq!(refused(client.score_frames(spaces(4 << 20)).await), too_large);
        client.score_frames(a_game()).await.unwrap();
    }
    let json = http().post(format!("{}/{SCORE_FRAMES}", venue.gateway.url)).header("content-type", "application/json");
    assert_eq!(json.body(" ".repeat((4 << 20) + 1)).send().await.unwrap().status(), 413);
}

#[tokio::test]
async fn a_request_that_would_swell_when_decoded_is_refused() {
    let server = Server::start(&[]);
    let swollen = ScoreFramesRequest { balls: vec![Default::default(); 400_000], ..Default::default() };
    let batch = BatchScoreFramesRequest { games: vec![swollen], totals_only: true };
    assert!(server.scoring().batch_score_frames(batch).await.unwrap_err().message().contains("400,000"));
    let post =
        async |body| http().post(format!("{}/{SCORE_FRAMES}", server.url)).json(&body).send().await.unwrap().status();
    assert_eq!(post(json!({"rolls": vec![0; 400_001]})).await, 413);
    assert_eq!(post(json!({"notation": "\",".repeat(400_001)})).await, 400);
}

#[tokio::test]
async fn bytes_that_are_no_message_are_refused_with_a_reason() {
    let server = Server::start(&[]);
    for body in [&[][..], &[0, 0, 0, 0, 9, 1], &[0, 0, 0, 0, 1, 0xff], &[0, 0, 0, 0, 0, 0]] {
        let call = http().post(format!("{}/{SCORE_FRAMES}", server.url)).header("content-type", "application/grpc-web");
        let reply = call.body(body).send().await.unwrap();
        assert!(
            reply.headers()["grpc-status"] == "3" && reply.headers().contains_key("grpc-status-details-bin"),
            "{body:?}"
        );
    }
}

/// Starts calls that are never answered, until one is refused.
async fn overload(calls: usize, request: ScoreFramesRequest) -> String {
    let (health, health_service) = tonic_health::server::health_reporter();
    health.set_service_status(SERVICE_NAME, ServingStatus::Serving).await;
    let never = axum::routing::post(async |_: Request<Body>| std::future::pending::<()>().await);
    let silent = Routes::new(health_service).into_axum_router().route(&format!("/{SCORE_FRAMES}"), never);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let gateway = Server::start(&["gateway", "--scoring", &listener.local_addr().unwrap().to_string()]);
    tokio::spawn(async { axum::serve(listener, silent).await });

    let client = gateway.scoring();
    let call = async |patience| {
        let mut request = tonic::Request::new(request.clone());
        request.set_timeout(patience);
        client.clone().score_frames(request).await.unwrap_err()
    };
    let first = (0..calls).map(|_| call(WAIT_LIMIT)).collect::<FuturesUnordered<_>>().next().await.unwrap();
    assert_eq!(refused::<()>(Err(first.clone())), (Code::Unavailable, "OVERLOADED".into()));

    // The others have hung up, so this one is let in, and waits until its time is up.
    let waits = async || (call(Duration::from_millis(500)).await.code() != Code::Unavailable).then_some(());
    eventually("there is room again", waits).await;
    first.message().into()
}

#[tokio::test]
async fn calls_beyond_the_bounds_are_refused_not_queued() {
    assert!(overload(2_049, a_game()).await.contains("2048 calls for one connection"));
    assert!(overload(17, spaces(4_100_000)).await.contains("64 MiB"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_largest_json_reply_is_sent_in_a_small_machines_memory() {
    let server = Server::start(&[]);
    let batch = json!({"games": vec![json!({"rolls": ([3, 4].repeat(10))}); 9_000]});
    let url = format!("{}/{SERVICE_NAME}/BatchScoreFrames", server.url);
    let reply = http().post(url).json(&batch).send().await.unwrap().text().await.unwrap();
    assert_eq!(reply.matches(r#""total":70"#).count(), 9_000);
    assert!(reply.len() > 16 << 20 && server.peak_mib() < 160.0, "{} MiB", server.peak_mib());
}
