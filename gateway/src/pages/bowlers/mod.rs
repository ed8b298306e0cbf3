//! The staff's list of bowlers, and each bowler's own page.

mod chart;
mod list;
mod panels;
mod record;

use axum::{Router, routing::get};
use boliche_proto::{
    bowler::v1::{Bowler, GetBowlerRequest, bowler_service_client::BowlerServiceClient},
    scoring::v1::Discipline,
};

use super::{Site, problem::Problem, visit::Visit};
use crate::api::Transport;

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/bowlers", get(list::page))
        .route("/bowlers/{id}", get(record::page))
        .route("/panels/new-bowler", get(panels::new))
        .route("/panels/rename-bowler/{id}", get(panels::rename))
        .route("/panels/merge-bowler/{id}", get(panels::merge))
        .route("/panels/bowler-link/{id}", get(panels::link))
}

/// What an address may ask of any of these pages, as a form sends it: a field left blank is an empty text.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Asked {
    name: String,
    discipline: String,
    from: String,
    to: String,
    all_leaves: bool,
    page: String,
}

impl Asked {
    fn discipline(&self) -> Discipline {
        Discipline::from_str_name(&self.discipline).unwrap_or_default()
    }
}

impl Visit {
    fn bowlers(&self) -> Result<BowlerServiceClient<Transport>, Problem> {
        if self.site.has_bowlers { Ok(self.api().bowlers()) } else { Err(Problem::NotFound) }
    }

    async fn bowler(&self, bowler_id: String) -> Result<Bowler, Problem> {
        Ok(self.bowlers()?.get_bowler(GetBowlerRequest { bowler_id }).await?.into_inner().bowler.unwrap_or_default())
    }
}
