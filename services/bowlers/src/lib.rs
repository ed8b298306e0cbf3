//! Boliche's bowlers: the people who come back, and their games, averages and leaves.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod ledger;
mod model;
mod rules;
mod service;
mod wire;

use boliche_journal::{Journal, Storage, StorageError, Store};
use boliche_journal_grpc::Erasures;
use boliche_proto::{
    bowler::v1::bowler_service_server::BowlerServiceServer, erasure::v1::erasure_service_server::ErasureServiceServer,
};
use boliche_runtime::{App, Channel};
use jiff::tz::TimeZone;

use self::{model::Bowlers, service::Service};

/// The service for a venue whose clocks are in `zone`. It follows the feed of `lanes`.
pub async fn app(storage: &Storage, lanes: Channel, zone: TimeZone) -> Result<App, StorageError> {
    let store = Store::open(storage, Bowlers).await?;
    let app = App::builder("bowlers").healthy_when(store.health());
    let app = app.host(ErasureServiceServer::new(Erasures(store.clone())));
    Ok(app.host(BowlerServiceServer::new(Service::start(store, lanes, zone))).build())
}

/// The journal of bowlers.
pub fn journal() -> Journal {
    Journal::of(Bowlers)
}
