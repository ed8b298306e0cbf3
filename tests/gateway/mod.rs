//! The gateway, and what every server shares.

mod access;
mod clients;
mod compression;
mod connect;
mod crowding;
mod feed;
mod idempotency;
mod keys;
mod lifecycle;
mod limits;
mod metrics;
mod openapi;
mod read_only;
mod released;
mod rights;
mod specs;
mod telemetry;
mod tls;
mod traces;
mod venue;
mod watches;
mod web;

use boliche_proto::scoring::v1::ScoreFramesRequest;

const SCORE_FRAMES: &str = "boliche.scoring.v1.ScoringService/ScoreFrames";
const LANES: &str = "boliche.lane.v1.LaneSessionService";
const FEED: &str = "boliche.lane.v1.FeedService";

fn a_game() -> ScoreFramesRequest {
    ScoreFramesRequest { rolls: vec![10, 8, 1], ..Default::default() }
}
