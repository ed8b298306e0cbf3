//! Boliche's lanes: who bowls where, and whose turn it is.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod decide;
mod metrics;
mod model;
mod rules;
mod scored;
mod scorer;
mod service;
mod wire;

use std::sync::Arc;

use boliche_journal::{Journal, Storage, StorageError, Store};
use boliche_journal_grpc::Erasures;
use boliche_proto::erasure::v1::erasure_service_server::ErasureServiceServer;
use boliche_proto::lane::v1::{
    feed_service_server::FeedServiceServer, lane_control_service_server::LaneControlServiceServer,
    lane_session_service_server::LaneSessionServiceServer, match_service_server::MatchServiceServer,
    sensor_service_server::SensorServiceServer,
};
use boliche_runtime::{App, Channel};
pub use wire::scoreboard::{ScoreboardStyle, scoreboard};

use self::{
    model::Sessions,
    service::{Feed, Service},
    wire::request::LaneCount,
};

/// The service for the lanes 1 to `lanes`. It gets every scorecard from `scoring`.
pub async fn app(storage: &Storage, scoring: Channel, lanes: u16) -> Result<App, StorageError> {
    let store = Arc::new(Store::open(storage, Sessions::new(scoring)).await?);
    metrics::measure_sessions(Arc::downgrade(&store));
    let app = App::builder("lane-session").healthy_when(store.health());
    let app = app.host(ErasureServiceServer::new(Erasures(Store::clone(&store))));
    let service = Service { store: store.clone(), lanes: LaneCount(lanes) };
    let app =
        app.host(LaneSessionServiceServer::new(service.clone())).host(LaneControlServiceServer::new(service.clone()));
    let app = app.host(SensorServiceServer::new(service.clone()));
    Ok(app.host(MatchServiceServer::new(service)).host(FeedServiceServer::new(Feed { store })).build())
}

/// The journal of sessions.
pub fn journal(scoring: Channel) -> Journal {
    Journal::of(Sessions::new(scoring))
}
