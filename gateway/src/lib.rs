//! Boliche's one port: gRPC, JSON and the venue's screens.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod api;
mod cookie;
mod demo;
mod erasure;
mod keys;
mod pages;
mod upstream;
mod venue;
mod web;

use std::sync::Arc;

use boliche_proto::{
    erasure::v1::erasure_service_server::ErasureServiceServer, venue::v1::venue_service_server::VenueServiceServer,
};
use boliche_runtime::{App, Server, TlsIdentity};
use jiff::tz::TimeZone;

pub use self::{
    keys::{Keys, NamedKey, StaffToken},
    upstream::Upstream,
    web::Origin,
};

/// How a gateway behaves.
pub struct Settings {
    /// Who may call.
    pub keys: Arc<Keys>,
    /// Other sites whose pages may call the API.
    pub allowed_origins: Vec<Origin>,
    /// The names, beside `localhost`, by which HTTP may reach a gateway that has no token.
    pub allowed_hosts: Vec<String>,
    /// Decides when "the day" begins, and how pages show times.
    pub time_zone: TimeZone,
    /// With one, the port accepts only TLS.
    pub tls: Option<TlsIdentity>,
    /// Simulated parties play.
    pub demo: bool,
}

/// Puts a gateway together, and starts the demo or clears away what is left of one.
pub fn server(upstreams: Vec<Upstream>, settings: Settings) -> Server {
    let Settings { keys, allowed_origins, allowed_hosts, time_zone, tls, demo } = settings;
    let channels = upstream::Channels::new(&upstreams);
    let venue = venue::Service { channels: channels.clone(), keys: keys.clone(), time_zone: time_zone.clone() };
    let (has_desk, notices) = (channels.desk.is_some(), venue::LatestNotices::follow(channels.desk.clone()));
    let (has_leagues, has_bowlers) = (channels.leagues.is_some(), channels.bowlers.is_some());
    let erasures = erasure::Service(channels.clone());
    tokio::spawn(demo::run(channels, demo));

    let guard = keys.clone();
    let app = App::builder("gateway").public(move |access, role, headers| guard.admit(access, role, headers));
    let app = upstreams
        .into_iter()
        .fold(app, |app, Upstream { apis, channel }| app.forward(apis, channel))
        .host(VenueServiceServer::new(venue))
        .host(ErasureServiceServer::new(erasures))
        .build();

    let site = pages::Site {
        api: api::Api::new(app.clone()),
        keys,
        time_zone,
        has_desk,
        has_leagues,
        has_bowlers,
        demo,
        notices,
    };
    Server::with_http(app.clone(), web::handler(app, site, allowed_origins, allowed_hosts)).tls(tls)
}
