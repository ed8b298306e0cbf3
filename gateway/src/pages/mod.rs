//! The venue's screens, rendered on the server from what the public API answers the visitor.
//!
//! A page changes nothing by itself. Its forms name an RPC, which a script calls as JSON, and it stays live by fetching
//! itself again whenever `/live` says that what it shows has changed. A panel is a page's dialog.

mod assets;
mod booking;
mod bowlers;
mod cash_chart;
mod correction;
mod countdown;
mod damaged;
mod desk;
mod download;
mod erase;
mod figures;
mod history;
mod invitation;
mod keypad;
mod lane;
mod league;
mod line_ups;
mod live;
mod money;
mod name_width;
mod pair;
mod players;
mod problem;
mod records;
mod ring;
mod score_sheet;
mod sheet;
mod sign_in;
mod slip;
mod spreadsheet;
mod table;
mod text;
mod trend;
mod visit;

use std::sync::Arc;

use axum::{
    Router, middleware,
    response::Response,
    routing::{get, post},
};
use http::{HeaderValue, header};
use jiff::tz::TimeZone;

use crate::{api::Api, keys::Keys, venue::LatestNotices};

const POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// What the pages are made from.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) api: Api,
    pub(crate) keys: Arc<Keys>,
    pub(crate) time_zone: TimeZone,
    /// Without one, the pages offer no reservations, waiting list or money.
    pub(crate) has_desk: bool,
    /// Without a league service, they offer no leagues.
    pub(crate) has_leagues: bool,
    /// Without a bowlers service, they offer no bowlers to pick or link.
    pub(crate) has_bowlers: bool,
    /// Simulated parties play, and the pages say what to try.
    pub(crate) demo: bool,
    pub(crate) notices: LatestNotices,
}

pub(crate) fn router(site: Site) -> Router {
    Router::new()
        .merge(desk::routes())
        .merge(booking::routes())
        .merge(money::routes())
        .merge(league::routes())
        .merge(bowlers::routes())
        .route("/assets/{name}", get(assets::serve))
        .route("/live", get(live::wake_ups))
        .route("/sign-in", get(sign_in::page).post(sign_in::sign_in))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/lanes/{lane}", get(lane::overhead))
        .route("/lanes/{lane}/keypad", get(lane::keypad))
        .route("/erase", get(erase::page).post(erase::submit))
        .route("/sessions", get(records::list))
        .route("/sessions.csv", get(download::search))
        .route("/sessions/{id}", get(score_sheet::page))
        .route("/sessions/{id}/history", get(history::page))
        .route("/sessions/{id}/keypad", get(keypad::of_party))
        .route("/sessions/{id}/scores.csv", get(download::one_session))
        .route("/sessions/{id}/slip", get(slip::page))
        .route("/tables", get(table::list))
        .route("/tables/{id}", get(table::page))
        .route("/tables/{id}/{file}", get(table::file))
        .route("/panels/damaged-lane/{lane}", get(damaged::lane))
        .route("/panels/damaged-table/{id}", get(damaged::table))
        .route("/panels/players/{id}", get(players::panel))
        .route("/panels/wrong-turn/{id}", get(players::wrong_turn))
        .route("/panels/guest-link/{id}", get(invitation::to_party))
        .route("/panels/share/{id}", get(score_sheet::share))
        .route("/panels/correction/{id}", get(correction::panel))
        .route("/panels/invite/{id}", get(invitation::to_table))
        .fallback(async || problem::Problem::NotFound)
        .layer(middleware::from_fn_with_state(site.clone(), problem::explain))
        .layer(middleware::map_response(protect))
        .with_state(site)
}

async fn protect(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
