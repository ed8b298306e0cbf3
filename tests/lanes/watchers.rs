//! Watches, through a gateway in a process of its own, so that they share its one connection to the service.

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;

use crate::support::{Apart, Lanes, Party, Server, next, players};

async fn watch(party: &Party, mut client: Lanes) -> tonic::Streaming<WatchSessionResponse> {
    client.watch_session(WatchSessionRequest { session_id: party.id() }).await.unwrap().into_inner()
}

#[tokio::test]
async fn a_session_is_followed_until_it_closes() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let mut states = watch(&party, server.lanes()).await;
    assert_eq!(next(&mut states).await.session.unwrap(), party.session);
    party.bowl(&[7]).await;
    assert_eq!(next(&mut states).await.session.unwrap(), party.session);
    party.close_session(Default::default()).await.unwrap();
    assert_eq!(next(&mut states).await.session.unwrap(), party.session);
    assert_eq!(states.message().await.unwrap(), None);
}

#[tokio::test]
async fn a_lane_is_followed_from_one_party_to_the_next() {
    let server = Server::start(&[]);
    let mut states = server.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
    assert_eq!(next(&mut states).await.session, None);
    let mut first = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    assert_eq!(next(&mut states).await.session.unwrap(), first.session);
    first.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    assert_eq!(next(&mut states).await.session, None);
    let mut second = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    assert_eq!(next(&mut states).await.session.unwrap(), second.session);
    second.close_session(Default::default()).await.unwrap();
    assert_eq!(next(&mut states).await.session, None);
}

#[tokio::test]
async fn a_watcher_that_never_reads_delays_nobody() {
    let venue = Apart::start();
    let names = ["🎳".repeat(40), "🎳".repeat(40)];
    let party = players(&[&names[0], &names[1], "C", "D", "E", "F"]);
    let request = OpenSessionRequest { lane: 1, players: party, rolls: vec![4; 119], ..Default::default() };
    let mut party = Party::open_with(venue.gateway.lanes(), request).await.unwrap();
    // A small window, so that every buffer on the way is soon full.
    let endpoint = tonic::transport::Endpoint::from_shared(venue.gateway.url.clone()).unwrap();
    let mut stalled = watch(&party, Lanes::new(endpoint.initial_stream_window_size(1024).connect_lazy())).await;
    let mut reading = watch(&party, venue.gateway.lanes()).await;

    next(&mut reading).await;
    for step in 0..200 {
        party.set_away(0, step % 2 == 0).await;
        assert_eq!(next(&mut reading).await.session.unwrap(), party.session);
    }
    let mut seen = vec![0];
    while seen.last() != Some(&party.session.revision) {
        seen.push(next(&mut stalled).await.session.unwrap().revision);
    }
    assert!(seen.is_sorted_by(|a, b| a < b) && seen.len() < 200, "it should skip states, in order: {seen:?}");
}

#[tokio::test]
async fn five_hundred_open_watches_stall_no_other_call() {
    let venue = Apart::start();
    let client = venue.gateway.lanes();
    let mut party = Party::open(client.clone(), 1, &["Ana"], &[]).await;
    let mut watches = join_all((0..500).map(|_| watch(&party, client.clone()))).await;
    join_all(watches.iter_mut().map(next)).await;
    party.bowl(&[7]).await;
    for state in join_all(watches.iter_mut().map(next)).await {
        assert_eq!(state.session.unwrap(), party.session);
    }
}
