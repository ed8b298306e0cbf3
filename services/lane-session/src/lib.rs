//! Boliche's lanes: who bowls where, and whose turn it is.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod api;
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
use boliche_runtime::{App, Channel};
pub use wire::scoreboard::{ScoreboardStyle, scoreboard};

use self::{
    api::{
        feed_service_server::FeedServiceServer, lane_control_service_server::LaneControlServiceServer,
        lane_session_service_server::LaneSessionServiceServer, match_service_server::MatchServiceServer,
        sensor_service_server::SensorServiceServer,
    },
    model::Sessions,
    service::Service,
    wire::request::LaneCount,
};

/// The service for the lanes 1 to `lanes`. It gets every scorecard from `scoring`.
pub async fn app(storage: &Storage, scoring: Channel, lanes: u16) -> Result<App, StorageError> {
    let store = Store::open(storage, Sessions::new(scoring)).await?;
    let service = Arc::new(Service { store: store.clone(), lanes: LaneCount(lanes) });
    metrics::measure_sessions(Arc::downgrade(&service));
    Ok(App::builder("lane-session")
        .healthy_when(store.health())
        .host(ErasureServiceServer::new(Erasures(store)))
        .host(LaneSessionServiceServer::from_arc(service.clone()))
        .host(LaneControlServiceServer::from_arc(service.clone()))
        .host(SensorServiceServer::from_arc(service.clone()))
        .host(MatchServiceServer::from_arc(service.clone()))
        .host(FeedServiceServer::from_arc(service))
        .build())
}

/// The journal of sessions.
pub fn journal(scoring: Channel) -> Journal {
    Journal::of(Sessions::new(scoring))
}
