//! The front desk: the lanes at a glance, and the panels that open, manage, close and resume them.

mod finished;
mod floor;
mod manage;
mod open;
mod resume;
mod service;
mod stage;
mod tile;
pub(super) mod vacancy;

use askama::Template;
use axum::{Router, routing::get};

use super::{
    Site,
    visit::{Page, Visit, render},
};

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/", get(floor::page))
        .route("/panels/open-lane/{lane}", get(open::panel))
        .route("/panels/blocked/{lane}", get(open::blocked))
        .route("/panels/manage/{id}", get(manage::panel))
        .route("/panels/resume/{id}", get(resume::panel))
        .route("/panels/close-finished", get(finished::panel))
        .route("/panels/start-table", get(start_table))
}

#[derive(Template)]
#[template(path = "panels/start_table.html")]
struct StartTable {
    visit: Visit,
}

async fn start_table(visit: Visit) -> Page {
    visit.require_staff()?;
    render(&StartTable { visit })
}
