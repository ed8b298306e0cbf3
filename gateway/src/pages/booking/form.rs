//! The form that makes or changes a reservation. It is rendered again as it is filled in, with the starts that are free.

use askama::Template;
use axum::extract::{Path, Query};
use boliche_proto::desk::v1::{FreeTime, GetReservationRequest, ListFreeTimesRequest, Reservation};
use jiff::{Timestamp, ToSpan, civil::Date};
use serde::Deserialize;

use super::lane_list;
use crate::pages::{
    problem::Problem,
    visit::{Page, Visit, render},
};

const USUAL_TIME: &str = "19:00";
const USUAL_MINUTES: i32 = 60;
const USUAL_PLAYERS: i32 = 4;
const STARTS_OFFERED: usize = 12;
const EARLIER_STARTS: usize = 4;

/// What is typed so far, or was tapped on the timeline.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Typed {
    date: String,
    time: String,
    minutes: String,
    players: String,
    count: String,
    lane: String,
    /// The start that a refusal said would fit.
    next: String,
}

#[derive(Template)]
#[template(path = "booking/form.html")]
struct Form {
    visit: Visit,
    /// What the fields begin with. It has no id if it is new.
    reservation: Reservation,
    /// The lane that was tapped.
    lane: String,
    /// The start as typed, such as "2026-03-14T19:00".
    start: String,
    free_times: Vec<FreeTime>,
    next: String,
}

/// The date and the time of day of a local start.
fn parts(local_start: &str) -> (&str, &str) {
    local_start.split_once('T').unwrap_or_default()
}

pub(super) async fn book(visit: Visit, Query(mut typed): Query<Typed>) -> Page {
    visit.desk()?;
    let soon = Timestamp::now().to_zoned_datetime(visit.site.time_zone.clone()).datetime().saturating_add(1.hour());
    let soon = soon.strftime("%Y-%m-%dT%H:00").to_string();
    let date = if typed.date.is_empty() { parts(&soon).0 } else { &typed.date };
    let local_start = match typed.time.as_str() {
        "" => format!("{date}T{USUAL_TIME}").max(soon.clone()),
        time => format!("{date}T{time}"),
    };
    (typed.date, typed.time) = Default::default();
    let reservation = Reservation { local_start, minutes: USUAL_MINUTES, players: USUAL_PLAYERS, ..Default::default() };
    show(visit, reservation, typed).await
}

pub(super) async fn change(visit: Visit, Path(reservation_id): Path<String>, Query(typed): Query<Typed>) -> Page {
    let reply = visit.desk()?.get_reservation(GetReservationRequest { reservation_id }).await?;
    show(visit, reply.into_inner().reservation.unwrap_or_default(), typed).await
}

async fn show(visit: Visit, reservation: Reservation, typed: Typed) -> Page {
    let start = match (typed.date.as_str(), typed.time.as_str()) {
        ("", _) | (_, "") => reservation.local_start.clone(),
        (date, time) => format!("{date}T{time}"),
    };
    let lanes = Vec::from_iter(typed.lane.split([',', ' ']).filter_map(|lane| lane.parse().ok()));
    let wanted = ListFreeTimesRequest {
        date: String::new(),
        lane_count: typed.count.parse().unwrap_or(0),
        lanes,
        reservation_id: reservation.id.clone(),
        minutes: typed.minutes.parse().unwrap_or(reservation.minutes),
        players: typed.players.parse().unwrap_or(reservation.players),
    };
    let free_times = free_around(&visit, &start, wanted).await?;
    render(&Form { visit, reservation, lane: typed.lane, start, free_times, next: typed.next })
}

/// The free starts nearest to `start`. None while the form makes no sense, which saving it would explain.
async fn free_around(visit: &Visit, start: &str, wanted: ListFreeTimesRequest) -> Result<Vec<FreeTime>, Problem> {
    let Ok(date) = parts(start).0.parse::<Date>() else { return Ok(Vec::new()) };
    let mut free = Vec::new();
    // The small hours of a date belong to the business day before.
    for day in [date.saturating_sub(1.day()), date] {
        let request = ListFreeTimesRequest { date: day.to_string(), ..wanted.clone() };
        match visit.desk()?.list_free_times(request).await.map_err(Problem::from) {
            Ok(reply) => free.extend(reply.into_inner().free_times),
            Err(Problem::BadRequest(_) | Problem::NotFound) => {}
            Err(problem) => return Err(problem),
        }
    }
    // An hour that the clocks repeat cannot be told apart in the form.
    let is_plain = |local| !visit.site.time_zone.to_ambiguous_timestamp(local).is_ambiguous();
    free.retain(|free| free.local_start.parse().is_ok_and(is_plain) && parts(&free.local_start).0 >= parts(start).0);
    let earlier = free.partition_point(|free| free.local_start.as_str() < start);
    Ok(free.into_iter().skip(earlier.saturating_sub(EARLIER_STARTS)).take(STARTS_OFFERED).collect())
}
