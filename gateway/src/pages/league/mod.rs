//! A league's pages: the sheets, which anyone may see once it is published, and the secretary's.

mod bowler;
mod files;
mod grid;
mod night;
mod schedule;
mod secretary;
mod sheets;
mod shown;

use axum::{
    Router,
    routing::{get, post},
};
use boliche_proto::league::v1::league_service_client::LeagueServiceClient;

use super::{Site, problem::Problem, visit::Visit};
use crate::api::Transport;

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/leagues", get(sheets::list))
        .route("/leagues/new", get(secretary::new))
        .route("/leagues/{id}", get(sheets::standings))
        .route("/leagues/{id}/highs", get(sheets::highs))
        .route("/leagues/{id}/recaps", get(sheets::recaps))
        .route("/leagues/{id}/schedule", get(schedule::page))
        .route("/leagues/{id}/bowler", get(bowler::page))
        .route("/leagues/{id}/scores", get(grid::page))
        .route("/leagues/{id}/night", get(night::page))
        .route("/leagues/{id}/teams", get(secretary::teams))
        .route("/leagues/{id}/settings", get(secretary::settings))
        .route("/leagues/{id}/history", get(secretary::history))
        .route("/leagues/{id}/files", get(files::page))
        .route("/leagues/{id}/export", get(files::export))
        .route("/panels/league-import", post(files::preview))
        .route("/panels/league-team/{id}", get(secretary::team))
        .route("/panels/league-bowler/{id}", get(secretary::bowler))
        .route("/panels/league-schedule/{id}", get(schedule::plan))
        .route("/panels/league-week/{id}", get(schedule::week))
        .route("/panels/league-date/{id}", get(night::date))
        .route("/panels/league-postpone/{id}", get(schedule::postpone))
}

/// What an address may ask of any of these pages. A number that is left out is 0.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Asked {
    week: i32,
    lane: i32,
    team: Option<i32>,
    /// A bowler's.
    key: String,
    archived: bool,
    with_lanes: bool,
    page: String,
}

impl Visit {
    fn leagues(&self) -> Result<LeagueServiceClient<Transport>, Problem> {
        if self.site.has_leagues { Ok(self.api().leagues()) } else { Err(Problem::NotFound) }
    }
}
