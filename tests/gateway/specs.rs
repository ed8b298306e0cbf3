//! What the specifications of gRPC and HTTP ask of every server.

use std::collections::HashMap;

use boliche_proto::lane::v1::WatchLaneRequest;
use futures_util::stream;
use prost::Message;
use serde_json::Value;
use tonic::{Code, Request, Status, client::Grpc, codec::CompressionEncoding::Gzip};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_client::HealthClient,
};
use tonic_prost::ProstCodec;
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};

use super::{LANES, SCORE_FRAMES, a_game};
use crate::support::{Apart, Http2, Server, framed, http, next, refused};

const GRPC: (&str, &str) = ("content-type", "application/grpc");

#[tokio::test]
async fn health_and_reflection_take_gzip() {
    let server = Server::start(&["scoring"]);
    let watch = HealthClient::new(server.channel()).send_compressed(Gzip).watch(HealthCheckRequest::default()).await;
    assert_eq!(next(watch.unwrap().get_mut()).await.status(), ServingStatus::Serving);

    let message_request = Some(MessageRequest::FileContainingSymbol("grpc.health.v1.Health.List".into()));
    let questions = stream::iter([ServerReflectionRequest { message_request, ..Default::default() }]);
    let mut client = ServerReflectionClient::new(server.channel()).send_compressed(Gzip);
    let answer = next(client.server_reflection_info(questions).await.unwrap().get_mut()).await.message_response;
    assert!(matches!(answer, Some(MessageResponse::FileDescriptorResponse(_))), "{answer:?}");
}

#[tokio::test]
async fn a_message_in_another_encoding_is_unimplemented_and_the_reply_says_what_would_do() {
    let server = Server::start(&[]);
    let (client, headers) = (Http2::connect(&server, 1 << 16).await, [GRPC, ("grpc-encoding", "snappy")]);
    let reflection = "grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
    for path in [SCORE_FRAMES, "grpc.health.v1.Health/Watch", reflection] {
        let reply = client.post(path, &headers, vec![1, 0, 0, 0, 1, 0].into()).await.await.unwrap();
        let status = Status::from_header_map(reply.headers()).unwrap();
        assert_eq!(refused::<()>(Err(status)), (Code::Unimplemented, "UNSUPPORTED_ENCODING".into()));
        assert_eq!(reply.headers()["grpc-accept-encoding"], "gzip,identity");
    }
    let left_plain = client.post(SCORE_FRAMES, &headers, framed(&a_game())).await.await.unwrap();
    assert!(!left_plain.headers().contains_key("grpc-status"));
}

#[tokio::test]
async fn a_watch_lasts_until_its_deadline_even_of_a_service_that_is_unknown() {
    let venue = Apart::start();
    let client = Http2::connect(&venue.gateway, 1 << 16).await;
    let unknown = framed(&HealthCheckResponse { status: ServingStatus::ServiceUnknown.into() });
    for (path, request, first) in [
        ("grpc.health.v1.Health/Watch".to_owned(), framed(&HealthCheckRequest { service: "nope".into() }), unknown),
        (format!("{LANES}/WatchLane"), framed(&WatchLaneRequest { lane: 1 }), framed(&())),
    ] {
        let reply = client.post(&path, &[GRPC, ("grpc-timeout", "2S")], request).await;
        let mut states = reply.await.unwrap().into_body();
        assert_eq!(states.data().await.unwrap().unwrap(), first);
        assert!(states.data().await.is_none());
        assert_eq!(states.trailers().await.unwrap().unwrap()["grpc-status"], "4");
    }
}

#[tokio::test]
async fn health_lists_every_service_and_the_probes_answer_on_every_server() {
    #[derive(Message)]
    struct List {
        #[prost(map = "string, message", tag = "1")]
        statuses: HashMap<String, HealthCheckResponse>,
    }
    let Apart { scoring, gateway, .. } = Apart::prepare();
    let (scoring, gateway) = (scoring.started(), gateway.env("BOLICHE_STAFF_TOKEN", "a-token-for-the-staff").started());
    gateway.scoring().score_frames(a_game()).await.unwrap();
    let (mut client, path) = (Grpc::new(gateway.channel()), "/grpc.health.v1.Health/List".parse().unwrap());
    client.ready().await.unwrap();
    let List { statuses } = client.unary(Request::new(()), path, ProstCodec::default()).await.unwrap().into_inner();
    let listed = ["", "boliche.scoring.v1.ScoringService", LANES].map(|name| statuses[name].status());
    assert_eq!(listed, [ServingStatus::Serving, ServingStatus::Serving, ServingStatus::NotServing]);

    for url in [&scoring.url, &gateway.url].map(|url| ["livez", "readyz"].map(|path| format!("{url}/{path}"))).concat()
    {
        assert_eq!(http().get(&url).header("host", "any.name").send().await.unwrap().status(), 200);
        assert_eq!(http().post(&url).send().await.unwrap().headers()["allow"], "GET, HEAD");
    }
}

#[tokio::test]
async fn json_passes_as_other_tools_send_it() {
    let server = Server::start(&[]);
    let post = || http().post(format!("{}/{SCORE_FRAMES}", server.url)).header("content-type", "application/json");
    let game = r#"{"rolls": [10, 8, 1]}"#;
    for request in [post().body(format!("\u{feff}{game}")), post().header("content-encoding", "Identity").body(game)] {
        assert_eq!(request.send().await.unwrap().json::<Value>().await.unwrap()["scorecard"]["total"], 28);
    }
    assert_eq!(post().header("content-encoding", "br").body(game).send().await.unwrap().status(), 415);
}

#[tokio::test]
async fn a_request_of_the_wrong_form_is_told_the_right_one() {
    let server = Server::start(&[]);
    let at = |path: &str| format!("{}/{path}", server.url);
    let venue = at("boliche.venue.v1.VenueService/WatchVenue");
    for (request, allowed) in [
        (http().get(at(SCORE_FRAMES)), "POST"),
        (http().get(at(SCORE_FRAMES)).header("content-type", "application/grpc-web"), "POST"),
        (http().put(&venue), "GET, POST"),
        (http().post(at("lanes/1")), "GET,HEAD"),
        (http().post(at("metrics")), "GET,HEAD"),
    ] {
        let reply = request.send().await.unwrap();
        assert!(reply.status() == 405 && reply.headers()["allow"] == allowed, "{reply:?}");
    }
    for (request, code, advice) in [
        (http().post(at(SCORE_FRAMES)).header("content-type", "application/grpc-web+json"), 415, "application/json"),
        (http().get(format!("{venue}?lanes=1")), 400, "?message="),
        (http().get(format!("{venue}?message={{}}&lanes[]=1")), 400, "?message="),
    ] {
        let reply = request.send().await.unwrap();
        assert_eq!(reply.status(), code);
        let error: Value = reply.json().await.unwrap();
        assert!(error["message"].as_str().unwrap().contains(advice) && error["details"][0]["reason"].is_string());
    }
    assert_eq!(http().get(format!("{venue}?_=1718")).send().await.unwrap().status(), 200);
}
