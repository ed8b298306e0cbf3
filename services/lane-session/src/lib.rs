//! Boliche's lanes: who bowls where, and whose turn it is.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod evening;
mod overview;
mod rules;
mod scorer;
mod service;
mod wire;

use std::sync::Arc;

use boliche_journal::{Database, Store};
use boliche_proto::lane::v1::lane_session_service_server::LaneSessionServiceServer;
use boliche_runtime::{App, Channel};

pub use wire::scoreboard::{ScoreboardStyle, scoreboard};

/// The service for the lanes 1 to `lanes`. It gets every scorecard from `scoring`.
pub async fn app(database: &Database, scoring: Channel, lanes: u16) -> Result<App, boliche_journal::Error> {
    let store = Arc::new(Store::open(database, scorer::Scorer::new(scoring)).await?);
    let health = store.health();
    let service = service::Service { store, lanes: wire::request::Lanes(lanes) };
    Ok(App::builder("lane-session").host(LaneSessionServiceServer::new(service)).healthy_when(health).build())
}
