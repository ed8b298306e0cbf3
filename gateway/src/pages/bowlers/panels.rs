//! What staff can do about a bowler.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::bowler::v1::{Bowler, BowlerSummary, ListBowlersRequest};

use super::Asked;
use crate::pages::{
    invitation::Invitation,
    visit::{Page, Visit, render},
};

const CANDIDATES: i32 = 8;

#[derive(Template)]
#[template(path = "bowlers/name.html")]
struct Name {
    visit: Visit,
    /// A new one has no id.
    bowler: Bowler,
}

pub(super) async fn new(visit: Visit, Query(Asked { name, .. }): Query<Asked>) -> Page {
    visit.bowlers().and(visit.require_staff())?;
    render(&Name { visit, bowler: Bowler { name, ..Default::default() } })
}

pub(super) async fn rename(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    render(&Name { bowler: visit.bowler(id).await?, visit })
}

#[derive(Template)]
#[template(path = "bowlers/merge.html")]
struct Merge {
    visit: Visit,
    bowler: Bowler,
    candidates: Vec<BowlerSummary>,
}

pub(super) async fn merge(visit: Visit, Path(id): Path<String>, Query(asked): Query<Asked>) -> Page {
    visit.require_staff()?;
    let bowler = visit.bowler(id).await?;
    // Until something is typed, a double most likely shares the first name.
    let query = [&asked.name, bowler.name.split(' ').next().unwrap_or_default()].into_iter().find(|it| !it.is_empty());
    let request =
        ListBowlersRequest { query: query.unwrap_or_default().into(), page_size: CANDIDATES, ..Default::default() };
    let mut candidates = match visit.bowlers()?.list_bowlers(request).await {
        // Too many words find nobody, and must not take the form away from under the typing.
        Err(status) if status.code() == tonic::Code::InvalidArgument => Vec::new(),
        found => found?.into_inner().bowlers,
    };
    candidates.retain(|other| other.id != bowler.id && !other.demo);
    render(&Merge { visit, bowler, candidates })
}

#[derive(Template)]
#[template(path = "bowlers/link.html")]
struct Link {
    visit: Visit,
    link: Invitation,
}

pub(super) async fn link(visit: Visit, Path(id): Path<String>) -> Page {
    visit.require_staff()?;
    let id = visit.bowler(id).await?.id;
    let key = visit.site.keys.bowler_signature(&id).map(|signature| format!("?key={signature}"));
    render(&Link { link: Invitation::at(&format!("/bowlers/{id}{}", key.unwrap_or_default()), &visit)?, visit })
}
