//! Boliche's front desk: reservations, the waiting list, groups, bills and the day's report.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod lanes;
mod model;
mod records;
mod rules;
mod service;
mod wire;

use boliche_journal::{Journal, Storage, StorageError, Store};
use boliche_proto::{
    desk::v1::desk_service_server::DeskServiceServer, erasure::v1::erasure_service_server::ErasureServiceServer,
};
use boliche_runtime::{App, Channel};
use jiff::tz::TimeZone;

use self::{lanes::Lanes, model::Bookings, records::Records, service::Running};

/// The service for a venue whose clocks are in `zone`. It calls `lanes`, and follows their feed and that of `leagues`.
pub async fn app(
    storage: &Storage,
    lanes: Channel,
    leagues: Option<Channel>,
    zone: TimeZone,
) -> Result<App, StorageError> {
    let store = Store::open(storage, Bookings).await?;
    let app = App::builder("desk").healthy_when(store.health());
    let running = Running::start(Records { store, zone }, Lanes(lanes), leagues.clone());
    Ok(app.host(ErasureServiceServer::new(running.erasures(leagues))).host(DeskServiceServer::new(running)).build())
}

/// The journal of bookings, bills and the house's settings.
pub fn journal() -> Journal {
    Journal::of(Bookings)
}
