//! Each of a proxy's habits alone.

use std::sync::{Arc, atomic::Ordering::SeqCst};

use boliche_proto::lane::v1::*;
use tonic::Code;

use super::{Services, assert_live, assert_steady_health, bowl_and_read, gateway, services, watches};
use crate::{
    proxy::relay::{self, Habit, State},
    support::{Party, Server, ball, refused, until},
};

async fn through_relay(habit: Habit) -> (Server, Arc<State>, Services) {
    let services = services();
    let (proxy, state) = relay::start(&services.lanes.address, habit).await;
    (gateway(&proxy).await, state, services)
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
async fn health_outlasts_a_hang_up_and_a_slow_answer_on_its_way_to_a_new_connection() {
    let scoring = Server::start(&["scoring"]);
    let (proxy, relay) = relay::start(&scoring.address, Habit::GoAwayAfter(1)).await;
    let gateway = Server::start(&["gateway", "--scoring", &proxy]);
    until("the gateway finds scoring", async || gateway.log().contains("replica is healthy")).await;
    relay.hang_ups.store(1, SeqCst);
    relay.stall.store(true, SeqCst);
    let calls = relay.calls.load(SeqCst);
    until("it has tried twice", async || relay.calls.load(SeqCst) >= calls + 2).await;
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
