//! The list of sessions, and the search that it shares with its download.

use askama::Template;
use axum::extract::Query;
use boliche_proto::lane::v1::{ListSessionsRequest, ListSessionsResponse};
use jiff::{ToSpan, civil::Date, tz::TimeZone};
use prost_types::Timestamp;
use serde::Deserialize;

use super::{
    problem::Problem,
    visit::{Page, Visit, render},
};

/// The search form as the browser sends it, where a field left blank is an empty text.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    state: String,
    player: String,
    /// Any lane that the party was on.
    on_lane: String,
    /// The lane that it was on last. The form no longer offers this, but addresses may name it.
    lane: String,
    from: String,
    to: String,
    page: String,
}

impl Search {
    pub(super) fn request(&self, zone: &TimeZone) -> Result<ListSessionsRequest, Problem> {
        Ok(ListSessionsRequest {
            closed: (!self.state.is_empty()).then(|| self.state == "closed"),
            player_name: self.player.trim().to_owned(),
            ever_on_lane: lane_number(&self.on_lane)?,
            lane: lane_number(&self.lane)?,
            opened_since: midnight(&self.from, 0, zone)?,
            opened_before: midnight(&self.to, 1, zone)?,
            page_token: self.page.clone(),
            ..Default::default()
        })
    }
}

fn lane_number(typed: &str) -> Result<i32, Problem> {
    let lane = if typed.is_empty() { Ok(0) } else { typed.parse() };
    lane.map_err(|_| Problem::BadRequest("the lane must be a number".to_owned()))
}

/// When the day `days_later` than `date` begins at the venue.
fn midnight(date: &str, days_later: i32, zone: &TimeZone) -> Result<Option<Timestamp>, Problem> {
    if date.is_empty() {
        return Ok(None);
    }
    let start =
        date.parse().and_then(|date: Date| date.checked_add(days_later.days())?.to_zoned_datetime(zone.clone()));
    let start =
        start.map_err(|_| Problem::BadRequest("a date must be a real day, written as 2030-12-31".to_owned()))?;
    Ok(Some(Timestamp { seconds: start.timestamp().as_second(), nanos: 0 }))
}

#[derive(Template)]
#[template(path = "sessions.html")]
struct Sessions {
    visit: Visit,
    search: Search,
    found: ListSessionsResponse,
}

pub(super) async fn list(visit: Visit, Query(search): Query<Search>) -> Page {
    let found = visit.api().lanes().list_sessions(search.request(&visit.site.time_zone)?).await?.into_inner();
    render(&Sessions { visit, search, found })
}

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    pub(super) page: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_covers_whole_days_of_the_venue() {
        let search = Search { from: "2030-01-01".into(), to: "2030-01-01".into(), ..Default::default() };
        let request = search.request(&TimeZone::get("America/Sao_Paulo").unwrap()).unwrap();
        assert_eq!(request.opened_since.unwrap().to_string(), "2030-01-01T03:00:00Z");
        assert_eq!(request.opened_before.unwrap().to_string(), "2030-01-02T03:00:00Z");
    }
}
