//! Every game of a session, and the link by which a guest keeps them.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::lane::v1::{Game, GetGameRequest, Session};
use http::header::AUTHORIZATION;
use serde::Deserialize;
use tonic::Status;

use super::{
    figures::Figures,
    invitation::Invitation,
    problem::Problem,
    sheet::Sheet,
    visit::{Page, Visit, render},
};

/// What the read-only link adds to the address of a sheet, its CSV, or a bowler's page.
#[derive(Deserialize)]
pub(super) struct ReadOnly {
    pub(super) key: Option<String>,
}

impl ReadOnly {
    /// The visitor, who shows the link's key to the API as any program would.
    pub(super) fn visit(&self, mut visit: Visit, id: &str) -> Visit {
        if let Some(bearer) = self.key.as_ref().and_then(|key| format!("Bearer {id}.{key}").try_into().ok()) {
            visit.headers.insert(AUTHORIZATION, bearer);
        }
        visit
    }
}

impl Visit {
    /// The read-only link of a session that the visitor has just read. Only staff, and that session's guests and
    /// tablet, get it.
    pub(super) fn sheet_link(&self, session: &Session) -> Option<String> {
        if !self.is_tablet_of(session) {
            self.identity.caller.require_key(&session.id).ok()?;
        }
        let key = self.site.keys.sheet_signature(&session.id).map(|signature| format!("?key={signature}"));
        Some(format!("/sessions/{}{}", session.id, key.unwrap_or_default()))
    }
}

#[derive(Template)]
#[template(path = "score_sheet.html")]
struct ScoreSheet {
    visit: Visit,
    session: Session,
    sheets: Vec<Sheet>,
    figures: Option<Vec<Figures>>,
    key: Option<String>,
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>, Query(link): Query<ReadOnly>) -> Page {
    let visit = link.visit(visit, &id);
    let session = visit.session(id).await?;
    let sheets = Vec::from_iter(every_game(&visit, &session).await?.into_iter().map(|game| Sheet::new(game, &session)));
    // The scores can be shown even while the scoring service, which works out the figures, is down.
    let figures = Figures::of(&visit, &session, &sheets).await.ok();
    render(&ScoreSheet { visit, session, sheets, figures, key: link.key })
}

/// The session has its latest game, so only the earlier ones are fetched.
pub(super) async fn every_game(visit: &Visit, session: &Session) -> Result<Vec<Game>, Status> {
    let (mut lanes, mut games) = (visit.api().lanes(), Vec::new());
    let latest = session.game.clone().unwrap_or_default();
    for game in 1..latest.number {
        games.extend(lanes.get_game(GetGameRequest { session_id: session.id.clone(), game }).await?.into_inner().game);
    }
    games.push(latest);
    Ok(games)
}

#[derive(Template)]
#[template(path = "panels/share.html")]
struct Share {
    visit: Visit,
    sheet: Invitation,
}

pub(super) async fn share(visit: Visit, Path(id): Path<String>) -> Page {
    let link = visit.sheet_link(&visit.session(id).await?).ok_or(Problem::SignIn)?;
    render(&Share { sheet: Invitation::at(&link, &visit)?, visit })
}
