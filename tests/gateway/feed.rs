//! `FeedService` through the gateway, which reaches it over the lane service's channel.

use boliche_proto::venue::v1::GetVenueRequest;
use futures_util::stream;
use serde_json::{Value, json};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};

use super::{FEED, LANES};
use crate::support::{Apart, Server, eventually, http, next};

#[tokio::test]
async fn a_cursor_that_was_never_given_is_a_bad_request_in_json() {
    let server = Server::start(&[]);
    for method in ["ListEvents", "WatchEvents"] {
        let request = http().post(format!("{}/{FEED}/{method}", server.url)).json(&json!({"after": "never given"}));
        let reply = request.send().await.unwrap();
        assert_eq!(reply.status(), 400, "{method}");
        let error: Value = reply.json().await.unwrap();
        assert_eq!((&error["code"], &error["details"][0]["reason"]), (&json!(11), &json!("UNKNOWN_CURSOR")));
    }
}

#[tokio::test]
async fn reflection_lists_the_feed() {
    let parts = Apart::start();
    let message_request = Some(MessageRequest::ListServices(String::new()));
    let requests = stream::iter([ServerReflectionRequest { message_request, ..Default::default() }]);
    let replies = ServerReflectionClient::new(parts.gateway.channel()).server_reflection_info(requests).await;
    let reply = next(&mut replies.unwrap().into_inner()).await.message_response;
    let Some(MessageResponse::ListServicesResponse(list)) = reply else { panic!("{reply:?}") };
    assert!(list.service.iter().any(|service| service.name == FEED), "{list:?}");
}

#[tokio::test]
async fn the_feed_has_the_lane_services_health_and_is_not_named_apart_from_it() {
    let mut parts = Apart::start();
    let until = async |expected| {
        eventually("the feed's health follows", async || {
            let mut health = HealthClient::new(parts.gateway.channel());
            let reply = health.check(HealthCheckRequest { service: FEED.into() }).await.unwrap();
            (reply.into_inner().status() == expected).then_some(())
        })
        .await;
    };
    until(ServingStatus::Serving).await;
    parts.lanes.kill();
    until(ServingStatus::NotServing).await;
    let reply = parts.gateway.venue().get_venue(GetVenueRequest::default()).await;
    assert_eq!(reply.unwrap().into_inner().venue.unwrap().unavailable, [LANES]);
}
