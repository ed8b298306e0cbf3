//! The slip that the desk prints for a party: one QR code to play, and one to keep the scores.

use askama::Template;
use axum::extract::Path;
use boliche_proto::lane::v1::Session;
use boliche_proto::venue::v1::get_guest_key_request::Subject;

use super::{
    invitation::Invitation,
    lane::open_session,
    problem::Problem,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "slip.html")]
struct Slip {
    visit: Visit,
    session: Session,
    keypad: Invitation,
    sheet: Invitation,
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    let session = open_session(&visit, id.clone()).await?;
    let keypad = Invitation::to(Subject::SessionId(id), &visit).await?;
    let sheet = Invitation::at(&visit.sheet_link(&session).ok_or(Problem::SignIn)?, &visit)?;
    render(&Slip { visit, session, keypad, sheet })
}
