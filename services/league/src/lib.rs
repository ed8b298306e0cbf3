//! Boliche's leagues: averages, handicaps, points, schedules and their files.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod files;
mod lanes;
mod model;
mod rules;
mod service;
mod wire;

use boliche_journal::{Journal, Storage, StorageError, Store};
use boliche_journal_grpc::Erasures;
use boliche_proto::{
    erasure::v1::erasure_service_server::ErasureServiceServer,
    league::v1::{self as api, league_service_server::LeagueServiceServer},
};
use boliche_runtime::{App, Channel};
use tonic::Status;

use self::{lanes::Lanes, model::Leagues, rules::Season, service::Running};

/// The league service, with its leagues in `storage`. Given `lanes`, it starts matches there and follows their feed.
pub async fn app(storage: &Storage, lanes: Option<Channel>) -> Result<App, StorageError> {
    let store = Store::open(storage, Leagues).await?;
    let app = App::builder("league").healthy_when(store.health());
    let app = app.host(ErasureServiceServer::new(Erasures(store.clone())));
    Ok(app.host(LeagueServiceServer::new(Running::start(store, Lanes(lanes)))).build())
}

/// The journal of leagues.
pub fn journal() -> Journal {
    Journal::of(Leagues)
}

/// `ScoreSeason`, with no server.
pub fn score_season(request: api::ScoreSeasonRequest) -> Result<api::Results, Status> {
    let view = wire::View::new(request.view)?;
    let season = wire::request::season(request.season)?;
    Ok(view.results(&season))
}

/// The season that an import of these files would make of an empty one. It is of no use if the report has errors.
pub fn read_files(files: Vec<api::File>) -> Result<(api::Season, api::ImportReport), Status> {
    let mut season = Season::default();
    let report = wire::request::import(files, 0, String::new())?.apply(&mut season);
    Ok((wire::view::season(&season), wire::view::report(report, Default::default())))
}
