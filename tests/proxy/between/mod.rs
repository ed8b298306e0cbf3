//! A proxy between the gateway and a service.

mod through_nginx;
mod through_relay;

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use tonic::Streaming;

use crate::support::{Party, Server, next, until};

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
