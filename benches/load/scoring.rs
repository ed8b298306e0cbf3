//! `ScoreFrames` on a full game, over 8 connections of 16 streams.

use boliche_proto::scoring::v1::{game_result::Outcome, *};
use bytes::Bytes;
use prost::Message;
use serde_json::{Value, json};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::{
    client::Client,
    peers::Peer,
    rounds::{Rounds, rate},
    support::{Server, framed},
};

const BATCH: u16 = 100;

fn game() -> ScoreFramesRequest {
    ScoreFramesRequest { rolls: vec![1, 4, 4, 5, 6, 4, 5, 5, 10, 0, 1, 7, 3, 6, 4, 10, 2, 8, 6], ..Default::default() }
}

/// One call, made over and over. The first reply is decoded and checked, and the rest must be the same bytes.
struct Load {
    clients: Vec<Client>,
    request: Bytes,
    reply: Bytes,
}

impl Load {
    async fn new<R: Message + Default>(
        address: &str,
        path: &str,
        request: impl Message,
        is_right: fn(R) -> bool,
    ) -> Self {
        let (clients, request) = (Client::many(address, path, 8, 16).await, framed(&request));
        let reply = clients[0].call(request.clone()).await;
        assert!(is_right(R::decode(reply.clone()).unwrap()));
        Self { clients, request, reply }
    }

    async fn score_frames(address: &str) -> Self {
        let is_right = |reply: ScoreFramesResponse| reply.scorecard.unwrap().total == 133;
        Self::new(address, "boliche.scoring.v1.ScoringService/ScoreFrames", game(), is_right).await
    }

    async fn rate(&mut self) -> f64 {
        rate(&mut self.clients, async |client| assert_eq!(client.call(self.request.clone()).await, self.reply)).await
    }
}

pub(crate) async fn through_proxies() {
    let scoring = Server::start(&["scoring"]);
    let gateway = Server::start(&["gateway", "--scoring", &scoring.url]);
    let (haproxy, nginx) = (Peer::haproxy(&scoring.address).await, Peer::nginx(&scoring.address).await);
    let addresses = [&gateway.address, &haproxy.address, &nginx.address];
    let measure = async |index: usize| Load::score_frames(addresses[index]).await.rate().await;
    let rounds = Rounds::run(["gateway", "HAProxy", "nginx"], "calls/s", measure).await;
    rounds.print_ratio(0, 1);
    rounds.print_ratio(0, 2);
}

/// Both go to the gateway of a whole venue, over HTTP/2.
pub(crate) async fn as_json() {
    let server = Server::start(&[]);
    let mut grpc = Load::score_frames(&server.address).await;
    let request = Bytes::from(json!({ "rolls": game().rolls }).to_string());
    let reply = grpc.clients[0].call_json(request.clone()).await;
    assert_eq!(serde_json::from_slice::<Value>(&reply).unwrap()["scorecard"]["total"], 133);
    let measure = async |index: usize| match index {
        0 => grpc.rate().await,
        _ => rate(&mut grpc.clients, async |client| assert_eq!(client.call_json(request.clone()).await, reply)).await,
    };
    Rounds::run(["gRPC", "JSON"], "calls/s", measure).await.print_ratio(1, 0);
}

pub(crate) async fn at_the_service() {
    let server = Server::start(&["scoring"]);
    let serving = |reply: HealthCheckResponse| reply.status == 1;
    let batch = BatchScoreFramesRequest { games: vec![game(); BATCH.into()], totals_only: true };
    let all_right = |reply: BatchScoreFramesResponse| {
        let is_right =
            |result: &&GameResult| matches!(&result.outcome, Some(Outcome::Scorecard(card)) if card.total == 133);
        reply.results.iter().filter(is_right).count() == usize::from(BATCH)
    };
    let mut loads = [
        Load::new(&server.address, "grpc.health.v1.Health/Check", HealthCheckRequest::default(), serving).await,
        Load::score_frames(&server.address).await,
        Load::new(&server.address, "boliche.scoring.v1.ScoringService/BatchScoreFrames", batch, all_right).await,
    ];
    let measure = async |index: usize| loads[index].rate().await * [1.0, 1.0, BATCH.into()][index];
    let rounds = Rounds::run(["health checks", "single games", "games in batches"], "a second", measure).await;
    rounds.print_ratio(1, 0);
    rounds.print_ratio(2, 1);
}
