//! A proxy between the gateway and the lanes.

use std::sync::{Arc, atomic::Ordering::SeqCst};

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use tonic::{Code, Status, Streaming};

use super::{
    nginx::{Nginx, example},
    relay::{self, Habit, State},
};
use crate::support::{Party, Server, ball, next, refused, until};

struct Services {
    lanes: Server,
    _scoring: Server,
}

fn services() -> Services {
    let scoring = Server::start(&["scoring"]);
    Services { lanes: Server::start(&["lane-session", "--scoring", &scoring.url]), _scoring: scoring }
}

async fn gateway(proxy: &str) -> Server {
    let gateway = Server::start(&["gateway", "--lane-session", proxy]);
    until("the gateway finds the lanes", async || gateway.log().contains("replica is healthy")).await;
    gateway
}

async fn through_relay(habit: Habit) -> (Server, Arc<State>, Services) {
    let services = services();
    let (proxy, state) = relay::start(&services.lanes.address, habit).await;
    (gateway(&proxy).await, state, services)
}

async fn through_nginx(settings: &str) -> (Server, Nginx, Services) {
    let services = services();
    let location = format!("location / {{ grpc_pass grpc://{}; {settings} }}", services.lanes.address);
    let nginx = Nginx::start(&format!("server {{ listen ADDRESS http2; {location} }}")).await;
    (gateway(&nginx.address).await, nginx, services)
}

/// Twelve parties bowl ten balls at once, and read their session so many times, also at once, after each. No ball has a
/// `request_id`, so one that was sent twice would count twice.
async fn bowl_and_read(gateway: &Server, reads: usize) {
    join_all((2..14).map(async |lane| {
        let mut party = Party::open(gateway.lanes(), lane, &["Ana"], &[]).await;
        for _ in 0..10 {
            party.bowl(&[1]).await;
            let request = GetSessionRequest { session_id: party.id() };
            join_all((0..reads).map(async |_| party.client.clone().get_session(request.clone()).await.unwrap())).await;
        }
        assert_eq!(party.read().await.unwrap().revision, 11);
    }))
    .await;
}

/// Watches of lane 1, which is free.
async fn watches(gateway: &Server, count: usize) -> Vec<Streaming<WatchLaneResponse>> {
    let client = gateway.lanes();
    join_all((0..count).map(async |_| {
        let mut watch = client.clone().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
        next(&mut watch).await;
        watch
    }))
    .await
}

async fn assert_live(gateway: &Server, watches: Vec<Streaming<WatchLaneResponse>>) {
    Party::open(gateway.lanes(), 1, &["Ana"], &[]).await;
    for mut watch in watches {
        assert!(next(&mut watch).await.session.is_some());
    }
}

fn assert_steady_health(gateway: &Server) {
    assert_eq!(gateway.log().matches("replica is").count(), 1);
}

async fn send_megabytes(gateway: &Server, count: usize) -> Result<(), Status> {
    gateway.lanes().get_session(GetSessionRequest { session_id: "x".repeat((count << 20) - 5) }).await.map(drop)
}

#[tokio::test]
async fn a_goaway_fails_no_call_ends_no_watch_and_leaks_no_connection() {
    let (gateway, relay, _services) = through_relay(Habit::GoAwayAfter(25)).await;
    let watches = watches(&gateway, 2).await;
    bowl_and_read(&gateway, 3).await;
    assert_live(&gateway, watches).await;
    until("the old connections close", async || relay.open_connections.load(SeqCst) == 1).await;
    assert_steady_health(&gateway);
}

#[tokio::test]
async fn a_refused_stream_is_sent_again() {
    let (gateway, _, _services) = through_relay(Habit::RefuseEvery(10)).await;
    bowl_and_read(&gateway, 0).await;
    assert_steady_health(&gateway);
}

#[tokio::test]
async fn resending_has_a_bound() {
    let scoring = Server::start(&["scoring"]);
    let (proxy, _) = relay::start(&scoring.address, Habit::RefuseEvery(1)).await;
    let gateway = Server::start(&["gateway", "--lane-session", &proxy]);
    let refusal = async || gateway.lanes().get_session(GetSessionRequest::default()).await.unwrap_err();
    until("it gives up", async || refusal().await.message().contains("refuses every call")).await;
}

#[tokio::test]
async fn a_call_that_may_have_been_processed_is_not_sent_again() {
    let (gateway, relay, services) = through_relay(Habit::None).await;
    let mut party = Party::open(services.lanes.lanes(), 1, &["Ana"], &[]).await;
    // The gateway's own first call must not be the one that is lost.
    until("the gateway has looked for demos", async || relay.calls.load(SeqCst) > 1).await;

    relay.lose_next_reply.store(true, SeqCst);
    let roll = RecordRollRequest { session_id: party.id(), ball: Some(ball(1)), ..Default::default() };
    assert_eq!(refused(gateway.lanes().record_roll(roll).await), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
    until("the ball counts once", async || party.read().await.unwrap().revision == 2).await;
}

#[tokio::test]
async fn watches_that_fill_a_connection_hold_up_no_call() {
    let (gateway, _, _services) = through_relay(Habit::MaxStreams(4)).await;
    assert_live(&gateway, watches(&gateway, 10).await).await;
}

#[tokio::test]
async fn a_health_watch_that_a_proxy_ends_is_opened_again() {
    let (scoring, habit) = (Server::start(&["scoring"]), Habit::ResetFirst(3));
    let (proxy, relay) = relay::start(&scoring.address, habit).await;
    let gateway = Server::start(&["gateway", "--scoring", &proxy]);
    until("a watch lasts", async || relay.calls.load(SeqCst) > 3).await;
    assert_steady_health(&gateway);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn default_nginx_carries_thousands_of_calls_beside_many_watches() {
    let (gateway, _nginx, mut services) = through_nginx("").await;
    let watches = watches(&gateway, 130).await;
    bowl_and_read(&gateway, 15).await;
    assert_live(&gateway, watches).await;
    assert_eq!(refused(send_megabytes(&gateway, 2).await), (Code::ResourceExhausted, "REQUEST_TOO_LARGE".into()));
    assert_steady_health(&gateway);

    services.lanes.kill();
    assert_eq!(refused(send_megabytes(&gateway, 1).await), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
    until("the gateway misses the lanes", async || gateway.log().contains("replica is gone")).await;
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn nginxs_read_timeout_ends_a_quiet_watch_but_leaves_health_alone() {
    let (gateway, nginx, _services) = through_nginx("grpc_read_timeout 1s;").await;
    let mut watch = watches(&gateway, 1).await.remove(0);
    assert_eq!(refused(watch.message().await), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
    until("two health watches time out", async || nginx.log().matches("POST /grpc.health").count() >= 2).await;
    assert_steady_health(&gateway);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn the_manuals_example_carries_thousands_of_calls_and_the_largest() {
    let services = services();
    let places = [("10.0.0.2:9090", "ADDRESS"), ("127.0.0.1:8082", &services.lanes.address)];
    let nginx = Nginx::start(&example("## Between", &places)).await;
    let gateway = gateway(&nginx.address).await;
    let watches = watches(&gateway, 2).await;
    bowl_and_read(&gateway, 25).await;
    assert_live(&gateway, watches).await;
    assert_eq!(refused(send_megabytes(&gateway, 4).await), refused(send_megabytes(&services.lanes, 4).await));
    assert_steady_health(&gateway);
}
