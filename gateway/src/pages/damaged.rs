//! The panels in which staff confirm that a damaged session or table is to be closed. Neither can be read, so the
//! panels go by the venue's overview.

use askama::Template;
use axum::extract::Path;
use boliche_proto::venue::v1::Venue;

use super::{
    problem::Problem,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "panels/damaged.html")]
struct Confirmation {
    visit: Visit,
    title: String,
    /// The RPC that closes it, and the field of its request that takes `id`.
    call: &'static str,
    field: &'static str,
    id: String,
}

pub(super) async fn lane(visit: Visit, Path(number): Path<i32>) -> Page {
    visit.require_staff()?;
    let venue = visit.venue(vec![number]).await?;
    let id = venue.lanes.iter().find(|lane| lane.damaged).ok_or_else(|| absent(&venue))?.session_id.clone();
    let title = visit.lang.lane_number(number);
    render(&Confirmation { visit, title, call: "lanes/CloseSession", field: "sessionId", id })
}

pub(super) async fn table(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    let venue = visit.venue(Vec::new()).await?;
    venue.tables.iter().find(|table| table.damaged && table.id == id).ok_or_else(|| absent(&venue))?;
    let title = visit.lang.board_game();
    render(&Confirmation { visit, title, call: "board/EndTable", field: "tableId", id })
}

/// Someone else has closed it, unless its service did not answer.
fn absent(venue: &Venue) -> Problem {
    if venue.unavailable.is_empty() { Problem::Ended } else { Problem::Unavailable }
}
