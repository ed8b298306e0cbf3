//! One request for a page: who asks, and in which language.

use std::convert::Infallible;

use askama::Template;
use axum::{extract::FromRequestParts, response::Html};
use boliche_proto::lane::v1::{GetSessionRequest, Session};
use boliche_proto::venue::v1::{GetVenueRequest, Venue};
use boliche_runtime::Caller;
use http::{HeaderMap, Uri, header::HOST, request::Parts};
use prost_types::Timestamp;
use tonic::Status;

use super::{Site, live::Subject, problem::Problem, text::Lang};
use crate::{api::Clients, keys::Identity, venue::lanes_held};

const LANES_A_PAGE: i32 = 500;

pub(super) type Page = Result<Html<String>, Problem>;

pub(super) fn render(template: &impl Template) -> Page {
    Ok(Html(template.render().map_err(|error| Status::internal(error.to_string()))?))
}

#[derive(Clone)]
pub(super) struct Visit {
    pub(super) site: Site,
    pub(super) headers: HeaderMap,
    pub(super) lang: Lang,
    /// Only decides what to offer. The API decides what is allowed.
    pub(super) staff: bool,
    pub(super) identity: Identity,
    uri: Uri,
}

impl FromRequestParts<Site> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, Infallible> {
        let identity = site.keys.identify(&parts.headers);
        Ok(Self {
            site: site.clone(),
            headers: parts.headers.clone(),
            lang: Lang::choose(parts.uri.query(), &parts.headers),
            staff: identity.caller == Caller::Staff,
            identity,
            uri: parts.uri.clone(),
        })
    }
}

impl Visit {
    /// The public API, with the visitor's own credentials.
    pub(super) fn api(&self) -> Clients {
        self.site.api.as_caller_of(&self.headers)
    }

    pub(super) fn is_at(&self, path: &str) -> bool {
        self.uri.path() == path
    }

    pub(super) fn is_under(&self, path: &str) -> bool {
        self.uri.path().starts_with(path)
    }

    pub(super) fn is_overhead(&self) -> bool {
        self.uri.path().strip_prefix("/lanes/").is_some_and(|lane| !lane.contains('/'))
    }

    /// The session that the address names.
    pub(super) fn session_in_address(&self) -> Option<&str> {
        self.uri.path().strip_prefix("/sessions/")?.split('/').next()
    }

    /// The scheme and host by which the visitor seems to have come. Behind a proxy only the browser knows.
    pub(super) fn apparent_origin(&self) -> String {
        let host = self.uri.authority().map(|host| host.as_str()).or_else(|| self.headers.get(HOST)?.to_str().ok());
        format!("{}://{}", if self.site.keys.has_tls() { "https" } else { "http" }, host.unwrap_or_default())
    }

    /// What a page that failed is to follow, so that it learns when to try again.
    pub(super) fn subject(&self) -> String {
        let named = match self.uri.path().split('/').collect::<Vec<_>>()[..] {
            ["", "lanes", lane, ..] => format!("lane {lane}"),
            ["", "sessions", id, ..] => format!("session {id}"),
            ["", "tables", id, ..] => format!("table {id}"),
            ["", "leagues", id, ..] => format!("league {id}"),
            _ => String::new(),
        };
        if Subject::parse(&named.replace(' ', ":")).is_some() { named } else { "venue".into() }
    }

    /// Where to go after signing in. A panel cannot be shown alone, so it leads to the desk.
    pub(super) fn return_address(&self) -> &str {
        let address = self.uri.path_and_query().map(|address| address.as_str());
        address.filter(|address| !address.starts_with("/panels/")).unwrap_or("/")
    }

    /// For a form that the API would refuse only once it was filled in.
    pub(super) fn require_staff(&self) -> Result<(), Problem> {
        if self.staff { Ok(()) } else { Err(Problem::SignIn) }
    }

    /// Staff, or a reader.
    pub(super) fn reads_all(&self) -> bool {
        self.identity.caller.reads_all()
    }

    pub(super) fn require_reader(&self) -> Result<(), Problem> {
        if self.reads_all() { Ok(()) } else { Err(Problem::SignIn) }
    }

    /// The visitor is the tablet of a lane that this party is on.
    pub(super) fn is_tablet_of(&self, session: &Session) -> bool {
        matches!(&self.identity.caller, Caller::Tablet(own) if lanes_held(session).any(|lane| own.contains(lane)))
    }

    /// The venue with these lanes, or with all of them if none is named.
    pub(super) async fn venue(&self, lanes: Vec<i32>) -> Result<Venue, Status> {
        let mut request = GetVenueRequest { lanes, page_size: LANES_A_PAGE, page_token: String::new() };
        let mut lanes = Vec::new();
        loop {
            let page = self.api().venue().get_venue(request.clone()).await?.into_inner();
            let mut venue = page.venue.unwrap_or_default();
            // The lane service has stopped answering, and part of the lanes must not pass for all.
            if venue.lanes.is_empty() && !venue.unavailable.is_empty() {
                return Ok(venue);
            }
            lanes.append(&mut venue.lanes);
            if page.next_page_token.is_empty() {
                return Ok(Venue { lanes, ..venue });
            }
            request.page_token = page.next_page_token;
        }
    }

    pub(super) async fn session(&self, session_id: String) -> Result<Session, Status> {
        let reply = self.api().lanes().get_session(GetSessionRequest { session_id }).await?;
        Ok(reply.into_inner().session.unwrap_or_default())
    }

    pub(super) fn house_name(&self) -> String {
        Some(self.site.notices.house_name()).filter(|name| !name.is_empty()).unwrap_or_else(|| "Boliche".to_owned())
    }

    /// A moment on the venue's clock, in a `strftime` format; empty if there is none.
    pub(super) fn clock(&self, time: &Option<Timestamp>, format: &str) -> String {
        let time = time.and_then(|time| jiff::Timestamp::from_second(time.seconds).ok());
        let local = time.map(|time| time.to_zoned_datetime(self.site.time_zone.clone()));
        local.map(|local| local.strftime(format).to_string()).unwrap_or_default()
    }

    pub(super) fn date_and_time(&self, time: &Option<Timestamp>) -> String {
        self.clock(time, &format!("{}, %H:%M", self.lang.date_format()))
    }
}
