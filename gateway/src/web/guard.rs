//! What every HTTP request passes first: the checks against other sites' pages, admission, and a time limit.

use std::{sync::Arc, time::Duration};

use axum::{
    body::HttpBody,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use boliche_runtime::{Ticket, refusal};
use http::{HeaderValue, header::X_CONTENT_TYPE_OPTIONS};
use tokio::time::timeout;
use tonic::Code;

use super::{Refusal, origin::Sites};
use crate::keys::Keys;

/// Above the longest deadline of a call, so that it ends only a request whose body never comes.
const TIMEOUT: Duration = Duration::from_secs(65);

pub(super) struct Guard {
    pub(super) sites: Sites,
    pub(super) keys: Arc<Keys>,
}

/// Leaves the [`Caller`](boliche_runtime::Caller) in the request's extensions.
pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    guard.sites.check(&request)?;
    let (ticket, caller) = (Ticket::of(request.extensions()), guard.keys.caller(request.headers()));
    ticket.admit(&caller)?;
    request.extensions_mut().insert(caller);

    let mut response = timeout(TIMEOUT, next.run(request)).await.map_err(|_| {
        refusal(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", "the request's body came too slowly; send it again")
    })?;
    if let Some(size) = whole_size(&response) {
        ticket.hold_reply(size)?;
    }
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

/// `None` for a stream.
pub(super) fn whole_size(response: &Response) -> Option<usize> {
    response.body().size_hint().exact()?.try_into().ok()
}
