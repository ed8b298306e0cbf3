//! JSON, server-sent events and gRPC-Web, and the guards against other sites' pages.

use boliche_proto::scoring::v1::ScoreFramesResponse;
use prost::Message;
use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};

use super::{LANES, SCORE_FRAMES, a_game};
use crate::support::{Apart, Party, Server, http};

fn post(server: &Server, path: &str, body: Value) -> RequestBuilder {
    http().post(format!("{}/{path}", server.url)).json(&body)
}

async fn answer(request: RequestBuilder) -> (u16, Value) {
    let reply = request.send().await.unwrap();
    (reply.status().as_u16(), reply.json().await.unwrap())
}

async fn next_event(events: &mut Response) -> String {
    let mut text = String::new();
    while !text.ends_with("\n\n") {
        text += str::from_utf8(&events.chunk().await.unwrap().expect("the stream ended")).unwrap();
    }
    text
}

#[tokio::test]
async fn json_is_camel_case_out_either_case_in_with_zeros_written() {
    let Apart { gateway: server, scoring: _scoring, .. } = Apart::start();
    for rules in [json!({"no_tap": 9}), json!({"noTap": 9})] {
        let (status, reply) = answer(post(&server, SCORE_FRAMES, json!({"rolls": [0, 0, 9], "rules": rules}))).await;
        let card = &reply["scorecard"];
        assert_eq!(
            (status, &card["total"], &card["maxPossible"], &card["notation"]),
            (200, &json!(0), &json!(270), &json!("-- X"))
        );
    }
}

#[tokio::test]
async fn an_error_is_a_status_with_its_details() {
    let server = Server::start(&[]);
    let (status, error) = answer(post(&server, SCORE_FRAMES, json!({"rolls": [2, 9]}))).await;
    assert_eq!((status, &error["code"]), (400, &json!(3)));
    assert_eq!(error["details"][0]["@type"], "type.googleapis.com/google.rpc.ErrorInfo");
    assert_eq!(error["details"][1]["fieldViolations"][0]["field"], "rolls[1]");

    let (_, error) = answer(post(&server, SCORE_FRAMES, json!({"rols": [1]}))).await;
    assert!(error["message"].as_str().unwrap().contains("has the fields rolls, notation, balls"), "{error}");

    let url = format!("{}/{SCORE_FRAMES}", server.url);
    for (request, expected) in [
        (post(&server, SCORE_FRAMES, json!({"rols": [1]})), (400, "MALFORMED_REQUEST")),
        (http().post(&url).header("content-type", "application/json").body("{} {}"), (400, "MALFORMED_REQUEST")),
        (post(&server, &format!("{LANES}/Nothing"), json!({})), (404, "UNKNOWN_METHOD")),
        (post(&server, &format!("{LANES}/WatchLane"), json!({"lane": 99})), (404, "LANE_NOT_FOUND")),
        (http().get(&url), (405, "UNSUPPORTED_REQUEST")),
        (http().post(&url).header("content-type", "text/plain").body("{}"), (415, "UNSUPPORTED_REQUEST")),
        (http().post(&url).header("content-type", "application/grpc").body(vec![0; 5]), (415, "UNSUPPORTED_REQUEST")),
    ] {
        let (status, error) = answer(request).await;
        assert_eq!((status, error["details"][0]["reason"].as_str().unwrap()), expected);
    }
}

#[tokio::test]
async fn a_stream_comes_as_events_by_post_or_get() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let (path, message) = (format!("{LANES}/WatchSession"), json!({"sessionId": party.id()}));
    let by_get = http().get(format!("{}/{path}?message={message}", server.url));
    let mut streams = [post(&server, &path, message).send().await.unwrap(), by_get.send().await.unwrap()];
    for events in &mut streams {
        assert_eq!(events.headers()["content-type"], "text/event-stream");
        assert!(next_event(events).await.contains(r#""revision":"1""#));
    }
    party.close_session(Default::default()).await.unwrap();
    for events in streams {
        let rest = events.text().await.unwrap();
        assert!(rest.contains(r#""revision":"2""#) && rest.ends_with("event: end\ndata: {}\n\n"), "{rest}");
    }
}

#[tokio::test]
async fn event_source_is_told_of_an_outage_in_a_way_that_lets_it_retry() {
    let gateway = Apart::prepare().gateway.started();
    let mut events =
        http().get(format!("{}/{LANES}/WatchLane?message={{\"lane\":1}}", gateway.url)).send().await.unwrap();
    assert_eq!(events.status(), 200);
    assert!(next_event(&mut events).await.starts_with("event: error\ndata: {\"code\":14"));
}

#[tokio::test]
async fn grpc_web_reaches_a_service_behind_the_gateway() {
    let venue = Apart::start();
    let message = a_game().encode_to_vec();
    let body = [&[0, 0, 0, 0, u8::try_from(message.len()).unwrap()], &message[..]].concat();
    let call = http()
        .post(format!("{}/{SCORE_FRAMES}", venue.gateway.url))
        .header("content-type", "application/grpc-web+proto");
    let reply = call.header("connection", "keep-alive").body(body).send().await.unwrap().bytes().await.unwrap();
    let (message, trailers) = reply[5..].split_at(u32::from_be_bytes(reply[1..5].try_into().unwrap()) as usize);
    assert_eq!(ScoreFramesResponse::decode(message).unwrap().scorecard.unwrap().total, 28);
    assert!(trailers.ends_with(b"grpc-status:0\r\n"));
}

#[tokio::test]
async fn another_sites_page_cannot_change_an_open_venue() {
    let server = Server::start(&["--allow-origin", "https://club.example", "--allow-host", "desk.lan"]);
    let open = |lane: i32, host: &str, origin: &str| {
        let request = post(&server, &format!("{LANES}/OpenSession"), json!({"lane": lane, "players": [{"name": "A"}]}));
        request.header("host", host).header("origin", origin)
    };
    for (host, origin, reason) in [
        ("localhost:1", "https://other.example", "ORIGIN_NOT_ALLOWED"),
        ("localhost:1", "http://localhost:2", "ORIGIN_NOT_ALLOWED"),
        ("localhost:1", "null", "ORIGIN_NOT_ALLOWED"),
        ("rebound.example:1", "http://rebound.example:1", "HOST_NOT_ALLOWED"),
    ] {
        let (status, error) = answer(open(1, host, origin)).await;
        assert_eq!((status, &error["details"][0]["reason"]), (403, &json!(reason)));
    }
    for (lane, host) in (1..).zip(["localhost:1", "[::1]:1", "192.0.2.1", "Desk.lan:1"]) {
        assert_eq!(answer(open(lane, host, &format!("http://{host}"))).await.0, 200, "{host}");
    }

    let allowed = open(9, "localhost", "https://club.example").send().await.unwrap();
    assert!(allowed.status() == 200 && allowed.headers()["access-control-allow-origin"] == "https://club.example");
    let preflight = http().request(reqwest::Method::OPTIONS, format!("{}/{SCORE_FRAMES}", server.url));
    let preflight = preflight.header("origin", "https://club.example").header("access-control-request-method", "POST");
    let preflight = preflight.header("access-control-request-headers", "authorization").send().await.unwrap();
    assert_eq!(preflight.headers()["access-control-allow-headers"], "authorization");
}
