//! The venue's screens.

use std::sync::Arc;

use axum::Router;
use jiff::tz::TimeZone;

use crate::{api::Api, keys::Keys};

/// What every page needs.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) api: Api,
    pub(crate) keys: Arc<Keys>,
    pub(crate) time_zone: TimeZone,
}

pub(crate) fn router(site: Site) -> Router {
    Router::new().with_state(site)
}
