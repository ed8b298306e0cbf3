//! Keeps another site's page from using a visitor's browser against the venue, and bounds the HTTP work in flight.

use std::{sync::Arc, time::Duration};

use axum::{
    body::HttpBody,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use boliche_runtime::{MAX_MESSAGE_BYTES, overloaded, refusal};
use http::{HeaderValue, header::X_CONTENT_TYPE_OPTIONS};
use tokio::{sync::Semaphore, time::timeout};
use tonic::Code;
use tower_http::cors::CorsLayer;

use super::{
    Refusal,
    origin::{Origin, Sites},
};

const MAX_REQUESTS: usize = 1_024;
const MAX_BYTES_IN_FLIGHT: usize = 64 << 20;

/// Bodies up to this size are bounded by their number alone, so that uploads never crowd out a page or a ball.
const SMALL_BODY: u64 = 16 << 10;

/// Above the longest deadline of a call, so that it ends only a request whose body never comes.
const TIMEOUT: Duration = Duration::from_secs(65);

pub(super) struct Guard {
    sites: Sites,
    requests: Semaphore,
    bytes: Semaphore,
}

impl Guard {
    pub(super) fn new(origins: Vec<Origin>, hosts: Option<Vec<String>>) -> Self {
        let sites = Sites::new(origins, hosts);
        Self { sites, requests: Semaphore::new(MAX_REQUESTS), bytes: Semaphore::new(MAX_BYTES_IN_FLIGHT) }
    }

    pub(super) fn cors(&self) -> CorsLayer {
        self.sites.cors()
    }
}

pub(super) async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Result<Response, Refusal> {
    guard.sites.check(&request)?;

    let _place = guard.requests.try_acquire().map_err(|_| overloaded("1,024 HTTP requests"))?;
    let size = request.body().size_hint().upper().unwrap_or(u64::MAX).min(MAX_MESSAGE_BYTES as u64);
    let weight = u32::try_from(size).ok().filter(|_| size > SMALL_BODY).unwrap_or(0);
    let _bytes = guard.bytes.try_acquire_many(weight).map_err(|_| overloaded("64 MiB of HTTP requests"))?;
    let mut response = timeout(TIMEOUT, next.run(request)).await.map_err(|_| {
        refusal(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", "the request's body came too slowly; send it again")
    })?;
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}
