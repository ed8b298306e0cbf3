//! Keeps another site's page from using a visitor's browser against the venue.

use std::{fmt, net::IpAddr, str::FromStr, time::Duration};

use axum::extract::Request;
use boliche_runtime::refusal;
use http::{
    HeaderMap, HeaderName, HeaderValue, Method, Uri,
    header::{HOST, ORIGIN},
    uri::Authority,
};
use tonic::{Code, Status};
use tower_http::cors::{AllowHeaders, AllowOrigin, Any, CorsLayer};

const SEC_FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");

/// A site as a browser names it, such as `https://club.example`.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_origin = Uri::from_str(&text)
            .is_ok_and(|uri| uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/"));
        is_origin
            .then(|| Self(without_default_port(&text).into()))
            .ok_or("expected an origin such as https://club.example")
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The sites whose pages may call the venue, and the names that it goes by.
pub(super) struct Sites {
    origins: Vec<Origin>,
    /// `None` if any host passes, since a token guards the venue.
    hosts: Option<Vec<String>>,
}

impl Sites {
    pub(super) fn new(origins: Vec<Origin>, hosts: Option<Vec<String>>) -> Self {
        Self { origins, hosts }
    }

    /// Cookies are not allowed: a page of another site must bring a token of its own.
    pub(super) fn cors(&self) -> CorsLayer {
        let origins = self.origins.clone();
        CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| is_listed(&origins, origin)))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(Any)
            .max_age(Duration::from_secs(600))
    }

    pub(super) fn check(&self, request: &Request) -> Result<(), Status> {
        let header = || Authority::try_from(request.headers().get(HOST)?.as_bytes()).ok();
        let host = request.uri().authority().cloned().or_else(header);
        self.check_host(host.as_ref())?;
        self.check_origin(request.headers(), host.as_ref())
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

    fn check_origin(&self, headers: &HeaderMap, host: Option<&Authority>) -> Result<(), Status> {
        let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
        let is_own = || origin.to_str().is_ok_and(|origin| self.is_own(origin, host, headers.get(SEC_FETCH_SITE)));
        if is_listed(&self.origins, origin) || is_own() {
            return Ok(());
        }
        let message = "pages of that origin may not call this venue; start it with --allow-origin to let them";
        Err(refusal(Code::PermissionDenied, "ORIGIN_NOT_ALLOWED", message))
    }

    /// Whether the page is one of the venue's, though a proxy may have changed `Host` or left out its port.
    fn is_own(&self, origin: &str, host: Option<&Authority>, fetch_site: Option<&HeaderValue>) -> bool {
        let Some(((scheme, site), host)) = without_default_port(origin).split_once("://").zip(host) else {
            return false;
        };
        let Ok(site) = Authority::from_str(site) else { return false };
        if without_default_port(&format!("{scheme}://{host}")).eq_ignore_ascii_case(without_default_port(origin)) {
            return true;
        }
        match fetch_site {
            // The browser knows best, and no page can forge its word. The name must still be the venue's.
            Some(relation) => relation == "same-origin" && self.check_host(Some(&site)).is_ok(),
            // Browsers give none over plain HTTP. A page on another port of this same host then passes too, but
            // CORS keeps it from reading an answer or sending a change.
            None => host == site.host(),
        }
    }
}

fn is_listed(origins: &[Origin], origin: &HeaderValue) -> bool {
    origin.to_str().is_ok_and(|origin| origins.iter().any(|listed| listed.0 == without_default_port(origin)))
}

/// As a browser writes it.
fn without_default_port(origin: &str) -> &str {
    let default = match origin.split_once("://") {
        Some(("http", _)) => ":80",
        Some(("https", _)) => ":443",
        _ => return origin,
    };
    origin.strip_suffix(default).unwrap_or(origin)
}
