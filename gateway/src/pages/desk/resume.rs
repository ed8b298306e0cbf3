//! The panel that resumes a closed session.

use askama::Template;
use axum::extract::Path;
use boliche_proto::lane::v1::Session;

use super::vacancy::Vacancy;
use crate::pages::visit::{Page, Visit, render};

#[derive(Template)]
#[template(path = "desk/resume.html")]
struct Resume {
    visit: Visit,
    session: Session,
    vacancies: Vec<Vacancy>,
}

pub(super) async fn panel(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    let session = visit.session(id).await?;
    let vacancies = Vacancy::for_party(&visit.venue(Vec::new()).await?, &session);
    render(&Resume { visit, session, vacancies })
}
