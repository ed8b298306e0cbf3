//! The panels of the waiting list. The list itself is on the desk.

use askama::Template;
use axum::extract::Path;
use boliche_proto::desk::v1::{GetBoardRequest, Settings, WaitingParty};

use crate::pages::{
    desk::vacancy::Vacancy,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "booking/join.html")]
struct Join {
    visit: Visit,
    settings: Settings,
}

pub(super) async fn join(visit: Visit) -> Page {
    render(&Join { settings: visit.settings().await?, visit })
}

#[derive(Template)]
#[template(path = "booking/waiting.html")]
struct Waiting {
    visit: Visit,
    /// `None` once it has been seated, or has left.
    party: Option<WaitingParty>,
    vacancies: Vec<Vacancy>,
}

pub(super) async fn party(visit: Visit, Path(id): Path<String>) -> Page {
    let board = visit.desk()?.get_board(GetBoardRequest {}).await?.into_inner().board.unwrap_or_default();
    let party = board.waiting.into_iter().find(|party| party.id == id);
    let vacancies = Vacancy::all(&visit.venue(Vec::new()).await?);
    render(&Waiting { visit, party, vacancies })
}
