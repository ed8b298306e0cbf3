//! Keeps another site's page from using a visitor's browser against the venue.

use std::{net::IpAddr, str::FromStr, time::Duration};

use axum::extract::Request;
use boliche_runtime::refusal;
use http::{
    HeaderValue, Method, Uri,
    header::{HOST, ORIGIN},
    uri::Authority,
};
use tonic::{Code, Status};
use tower_http::cors::{AllowHeaders, AllowOrigin, Any, CorsLayer};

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

/// The sites whose pages may call the venue, and the names that it goes by.
pub(super) struct Sites {
    origins: Vec<HeaderValue>,
    /// `None` if any host passes, since a token guards the venue.
    hosts: Option<Vec<String>>,
}

impl Sites {
    pub(super) fn new(origins: Vec<Origin>, hosts: Option<Vec<String>>) -> Self {
        Self { origins: origins.into_iter().map(|origin| origin.0).collect(), hosts }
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

    pub(super) fn check(&self, request: &Request) -> Result<(), Status> {
        let header = || Authority::try_from(request.headers().get(HOST)?.as_bytes()).ok();
        let host = request.uri().authority().cloned().or_else(header);
        self.check_host(host.as_ref())?;
        self.check_origin(request.headers().get(ORIGIN), host.as_ref())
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
