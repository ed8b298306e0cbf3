//! Keeps another site's page from using a visitor's browser against the venue, and bounds the HTTP work in flight.

use std::{net::IpAddr, str::FromStr, sync::Arc, time::Duration};

use axum::{
    body::HttpBody,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use boliche_runtime::{MAX_MESSAGE_BYTES, overloaded, refusal};
use http::{
    HeaderValue, Method, Uri,
    header::{HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS},
    uri::Authority,
};
use tokio::{sync::Semaphore, time::timeout};
use tonic::{Code, Status};
use tower_http::cors::{AllowHeaders, AllowOrigin, Any, CorsLayer};

use super::Refusal;

const MAX_REQUESTS: usize = 1_024;
const MAX_BYTES_IN_FLIGHT: usize = 64 << 20;

/// Bodies up to this size are bounded by their number alone, so that uploads never crowd out a page or a ball.
const SMALL_BODY: u64 = 16 << 10;

/// Above the longest deadline of a call, so that it ends only a request whose body never comes.
const TIMEOUT: Duration = Duration::from_secs(65);

/// A site as a browser names it, such as `https://club.example`.
#[derive(Clone, Debug)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_origin = Uri::from_str(&text)
            .is_ok_and(|uri| uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/"));
        text.try_into().ok().filter(|_| is_origin).map(Self).ok_or("expected an origin such as https://club.example")
    }
}

pub(super) struct Guard {
    origins: Vec<HeaderValue>,
    /// `None` if any host passes, since a token guards the venue.
    hosts: Option<Vec<String>>,
    requests: Semaphore,
    bytes: Semaphore,
}

impl Guard {
    pub(super) fn new(origins: Vec<Origin>, hosts: Option<Vec<String>>) -> Self {
        let origins = origins.into_iter().map(|origin| origin.0).collect();
        Self { origins, hosts, requests: Semaphore::new(MAX_REQUESTS), bytes: Semaphore::new(MAX_BYTES_IN_FLIGHT) }
    }

    /// Cookies are not allowed: a page of another site must bring a token of its own.
    pub(super) fn cors(&self) -> CorsLayer {
        CorsLayer::new()
            .allow_origin(AllowOrigin::list(self.origins.clone()))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(Any)
            .max_age(Duration::from_secs(600))
    }

    /// Another site can point a name of its own at this address, and its pages then count as the venue's own.
    fn check_host(&self, host: Option<&Authority>) -> Result<(), Status> {
        let Some(allowed) = &self.hosts else { return Ok(()) };
        let name = host.map_or("", Authority::host).trim_matches(['[', ']']);
        let mut names = allowed.iter().map(String::as_str).chain(["localhost"]);
        if name.parse::<IpAddr>().is_ok() || names.any(|allowed| allowed.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        let message = "this venue does not go by that host name; use its address, or start it with --allow-host";
        Err(refusal(Code::PermissionDenied, "HOST_NOT_ALLOWED", message))
    }

    fn check_origin(&self, origin: Option<&HeaderValue>, host: Option<&Authority>) -> Result<(), Status> {
        let Some(origin) = origin else { return Ok(()) };
        let site = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, site)| site);
        if site.zip(host).is_some_and(|(site, host)| host == site) || self.origins.contains(origin) {
            return Ok(());
        }
        let message = "pages of that origin may not call this venue; start it with --allow-origin to let them";
        Err(refusal(Code::PermissionDenied, "ORIGIN_NOT_ALLOWED", message))
    }
}

pub(super) async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Result<Response, Refusal> {
    let header = || Authority::try_from(request.headers().get(HOST)?.as_bytes()).ok();
    let host = request.uri().authority().cloned().or_else(header);
    guard.check_host(host.as_ref())?;
    guard.check_origin(request.headers().get(ORIGIN), host.as_ref())?;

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
