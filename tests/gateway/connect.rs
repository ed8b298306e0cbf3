//! The Connect protocol, byte by byte.

use std::io::Read;

use boliche_proto::{lane::v1::*, scoring::v1::ScoreFramesResponse};
use flate2::{
    Compression,
    read::{GzDecoder, GzEncoder},
};
use prost::Message;
use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};
use tonic_reflection::pb::v1::{ServerReflectionRequest, ServerReflectionResponse, server_reflection_request};

use super::{LANES, SCORE_FRAMES, a_game};
use crate::support::{Party, Server, framed, http};

const TOKEN: &str = "a-staff-token-for-connect";

fn call(server: &Server, path: &str, content_type: &str, body: impl Into<Vec<u8>>) -> RequestBuilder {
    let request = http().post(format!("{}/{path}", server.url)).header("connect-protocol-version", "1");
    request.header("content-type", format!("application/{content_type}")).body(body.into())
}

fn envelope(flags: u8, message: &[u8]) -> Vec<u8> {
    [&[flags][..], &u32::try_from(message.len()).unwrap().to_be_bytes(), message].concat()
}

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(plain: &[u8]) -> Vec<u8> {
    all_of(GzEncoder::new(plain, Compression::fast()))
}

/// An error's code and reason.
fn summary(error: &Value) -> String {
    format!("{} {}", error["code"].as_str().unwrap(), error["details"][0]["debug"]["reason"].as_str().unwrap())
}

/// A streaming reply, and what has come of its next message.
struct Replies(Response, Vec<u8>);

impl Replies {
    async fn to(request: RequestBuilder) -> Self {
        let reply = request.send().await.unwrap();
        assert_eq!(reply.status(), 200);
        assert!(reply.headers()["content-type"].as_bytes().starts_with(b"application/connect+"));
        Self(reply, Vec::new())
    }

    async fn next(&mut self) -> (u8, Vec<u8>) {
        loop {
            let end = self.1.get(1..5).map(|length| 5 + u32::from_be_bytes(length.try_into().unwrap()) as usize);
            if let Some(end) = end.filter(|&end| end <= self.1.len()) {
                return (self.1[0], self.1.drain(..end).skip(5).collect());
            }
            self.1.extend(self.0.chunk().await.unwrap().expect("the stream ended"));
        }
    }

    async fn end(mut self) -> Value {
        let (flags, end) = self.next().await;
        assert_eq!((flags, self.0.chunk().await.unwrap(), self.1.len()), (2, None, 0));
        serde_json::from_slice(&end).unwrap()
    }
}

#[tokio::test]
async fn a_unary_call_is_in_protobuf_or_json_and_fails_in_connects_own_form() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let score = |content_type, body: &[u8]| call(&server, SCORE_FRAMES, content_type, body);
    let packed = |body: &[u8]| score("proto", body).header("content-encoding", "gzip");
    for request in [score("proto", &a_game().encode_to_vec()), packed(&gzip(&a_game().encode_to_vec()))] {
        let reply = request.header("connect-timeout-ms", "9999999999").send().await.unwrap();
        assert_eq!(reply.headers()["content-type"], "application/proto");
        assert_eq!(ScoreFramesResponse::decode(reply.bytes().await.unwrap()).unwrap().scorecard.unwrap().total, 28);
    }
    assert_eq!(packed(b"").send().await.unwrap().status(), 200);
    let reply = score("json", br#"{"rolls": [10, 8, 1]}"#).header("accept-encoding", "gzip").send().await.unwrap();
    let reply: Value = serde_json::from_slice(&all_of(GzDecoder::new(&*reply.bytes().await.unwrap()))).unwrap();
    assert_eq!(reply["scorecard"]["total"], 28);

    let list = || call(&server, &format!("{LANES}/ListSessions"), "json", "{}");
    assert_eq!(list().bearer_auth(TOKEN).send().await.unwrap().status(), 200);
    let by_get = http().get(format!("{}/{SCORE_FRAMES}", server.url)).header("connect-protocol-version", "1");
    for (request, expected) in [
        (
            score("json", br#"{"rolls": [2, 9]}"#).header("accept-encoding", "gzip"),
            "400 invalid_argument TOO_MANY_PINS",
        ),
        (score("json", br#"{"rols": []}"#), "400 invalid_argument MALFORMED_REQUEST"),
        (score("proto", &[0xff]), "400 invalid_argument MALFORMED_REQUEST"),
        (packed(b"plain"), "400 invalid_argument MALFORMED_REQUEST"),
        (packed(&gzip(&vec![0; (4 << 20) + 1])), "429 resource_exhausted REQUEST_TOO_LARGE"),
        (score("proto", b"x").header("content-encoding", "br"), "501 unimplemented UNSUPPORTED_ENCODING"),
        (score("proto", b"").header("connect-timeout-ms", "soon"), "400 invalid_argument UNSUPPORTED_REQUEST"),
        (score("connect+proto", b""), "415 invalid_argument UNSUPPORTED_REQUEST"),
        (score("x-www-form-urlencoded", b""), "415 invalid_argument UNSUPPORTED_REQUEST"),
        (call(&server, &format!("{LANES}/WatchLane"), "json", "{}"), "415 invalid_argument UNSUPPORTED_REQUEST"),
        (by_get, "405 invalid_argument UNSUPPORTED_REQUEST"),
        (call(&server, &format!("{LANES}/Nothing"), "proto", ""), "501 unimplemented UNKNOWN_METHOD"),
        (list(), "401 unauthenticated TOKEN_REQUIRED"),
        (
            list().bearer_auth(TOKEN).header("origin", "https://other.example"),
            "403 permission_denied ORIGIN_NOT_ALLOWED",
        ),
    ] {
        let reply = request.send().await.unwrap();
        assert_eq!(reply.headers()["content-type"], "application/json");
        assert_eq!(format!("{} {}", reply.status().as_u16(), summary(&reply.json().await.unwrap())), expected);
    }
}

#[tokio::test]
async fn a_stream_comes_in_envelopes_and_its_last_says_how_it_ended() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana", "Bob"], &[4; 20]).await;
    let (path, asked) = (format!("{LANES}/WatchSession"), json!({"sessionId": party.id()}).to_string());
    let watch = |body: Vec<u8>| call(&server, &path, "connect+json", body);
    let plain = || envelope(0, asked.as_bytes());

    let mut in_json = Replies::to(watch(plain()).header("accept-encoding", "gzip")).await;
    let packed = envelope(1, &gzip(&WatchSessionRequest { session_id: party.id() }.encode_to_vec()));
    let packed = call(&server, &path, "connect+proto", packed).header("connect-content-encoding", "gzip");
    let mut in_gzip = Replies::to(packed.header("connect-accept-encoding", "br, gzip")).await;
    assert_eq!(in_gzip.0.headers()["connect-content-encoding"], "gzip");

    let mut timed = Replies::to(watch(plain()).header("connect-timeout-ms", "50")).await;
    let mut last = timed.next().await;
    if last.0 == 0 {
        last = timed.next().await;
    }
    assert_eq!(serde_json::from_slice::<Value>(&last.1).unwrap()["error"]["code"], "deadline_exceeded");

    for (request, expected) in [
        (watch(envelope(0, b"{}")), "invalid_argument MISSING_ID"),
        (watch(Vec::new()), "invalid_argument MALFORMED_REQUEST"),
        (watch(plain()[..9].into()), "invalid_argument MALFORMED_REQUEST"),
        (watch(plain().repeat(2)), "invalid_argument MALFORMED_REQUEST"),
        (watch(envelope(2, b"{}")), "invalid_argument MALFORMED_REQUEST"),
        (watch(envelope(1, &gzip(asked.as_bytes()))), "invalid_argument MALFORMED_REQUEST"),
        (watch(vec![0, 255, 255, 255, 255]), "resource_exhausted REQUEST_TOO_LARGE"),
        (watch(plain()).header("connect-content-encoding", "br"), "unimplemented UNSUPPORTED_ENCODING"),
        (watch(plain()).header("origin", "https://other.example"), "permission_denied ORIGIN_NOT_ALLOWED"),
    ] {
        assert_eq!(summary(&Replies::to(request).await.end().await["error"]), expected);
    }

    for is_open in [true, false] {
        let ((json_flags, json), (gzip_flags, packed)) = (in_json.next().await, in_gzip.next().await);
        assert_eq!((json_flags, gzip_flags), (0, 1));
        let json: Value = serde_json::from_slice(&json).unwrap();
        assert_eq!(json["session"]["revision"], party.session.revision.to_string());
        let state = WatchSessionResponse::decode(&*all_of(GzDecoder::new(&*packed))).unwrap();
        assert_eq!(state.session.unwrap().revision, party.session.revision);
        if is_open {
            party.close_session(Default::default()).await.unwrap();
        }
    }
    assert_eq!((in_json.end().await, in_gzip.end().await), (json!({}), json!({})));

    let message_request = Some(server_reflection_request::MessageRequest::ListServices(String::new()));
    let questions = framed(&ServerReflectionRequest { message_request, ..Default::default() }).repeat(2);
    let reflection = "grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
    let mut answers = Replies::to(call(&server, reflection, "connect+proto", questions)).await;
    for _ in 0..2 {
        assert!(format!("{:?}", ServerReflectionResponse::decode(&*answers.next().await.1)).contains(LANES));
    }
    assert_eq!(answers.end().await, json!({}));
}
