//! The header `Idempotency-Key`.

use boliche_proto::lane::v1::RecordRollRequest;
use prost::Message;
use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::LANES;
use crate::support::{Party, Server, ball, http};

#[tokio::test]
async fn the_key_is_the_request_id_unless_the_message_has_its_own() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let post =
        |method, key: &str| http().post(format!("{}/{LANES}/{method}", server.url)).header("idempotency-key", key);
    let roll = |key: &str, id: &str, pins: i32| {
        post("RecordRoll", key).json(&json!({"lane": 1, "ball": {"pins": pins}, "requestId": id}))
    };
    let in_protobuf = RecordRollRequest { lane: 1, ball: Some(ball(1)), ..Default::default() }.encode_to_vec();
    let batch = || {
        let post = http().post(format!("{}/boliche.lane.v1.SensorService/BatchRecordRolls", server.url));
        post.header("idempotency-key", "both")
            .json(&json!({"lane": 1, "rolls": [{"ball": {"pins": 1}}, {"ball": {"pins": 1}}]}))
    };
    let requests: [(RequestBuilder, i64); 11] = [
        (roll("one", "", 1), 2),
        (roll("one", "", 1), 2),
        (roll("\"one\"", "", 1).header("connect-protocol-version", "1"), 2),
        (post("RecordRoll", "one").header("content-type", "application/proto").body(in_protobuf), 2),
        (roll("other", "one", 1), 2),
        (roll("one", "two", 1), 3),
        (roll("", "", 1), 4),
        (roll("", "", 1), 5),
        (post("GetLane", "one").json(&json!({"lane": 1})), 5),
        (batch(), 7),
        (batch(), 7),
    ];
    for (index, (request, revision)) in requests.into_iter().enumerate() {
        assert_eq!(request.send().await.unwrap().status(), 200, "{index}");
        assert_eq!(party.read().await.unwrap().revision, revision, "{index}");
    }
    for (request, reason) in [
        (roll("one", "", 2), "REQUEST_ID_REUSED"),
        (roll(&"x".repeat(129), "", 1), "INVALID_REQUEST_ID"),
        (roll("three", "", 1).header("idempotency-key", "four"), "INVALID_REQUEST_ID"),
    ] {
        assert_eq!(request.send().await.unwrap().json::<Value>().await.unwrap()["details"][0]["reason"], reason);
    }
}
