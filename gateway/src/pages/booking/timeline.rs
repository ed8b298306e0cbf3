//! A business day's lanes against its hours.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use axum::extract::Query;
use boliche_proto::desk::v1::{BookingState, Day, GetTimelineRequest, Reservation, Timeline};

use super::{
    OnDay,
    axis::{Axis, Span},
    lane_list, panel_of,
};
use crate::pages::{
    problem::Problem,
    visit::{Page, Visit, render},
};

/// In percent of the axis. A lane with a party must never look free.
const NARROWEST_STAY: f64 = 1.0;

/// A reservation or a party, on one lane.
struct Bar {
    span: Span,
    class: &'static str,
    name: String,
    times: String,
    panel: String,
}

#[derive(Template)]
#[template(path = "booking/timeline.html")]
struct TimelinePage {
    visit: Visit,
    day: Day,
    timeline: Timeline,
    axis: Axis,
    /// By lane.
    bars: BTreeMap<i32, Vec<Bar>>,
}

impl TimelinePage {
    fn bars_on(&self, lane: &i32) -> &[Bar] {
        self.bars.get(lane).map_or(&[], Vec::as_slice)
    }
}

pub(super) async fn page(visit: Visit, Query(OnDay { date }): Query<OnDay>) -> Page {
    let mut timeline = read(&visit, date).await?;
    let day = timeline.day.take().unwrap_or_default();
    let now = timeline.read_time.filter(|_| day.present);
    let is_ahead = |booked: &&Reservation| booked.end_time.map(|end| end.seconds) > now.map(|now| now.seconds);
    let booked = timeline.reservations.iter().filter(is_ahead).map(|booked| (booked.start_time, booked.end_time));
    let stays = timeline.stays.iter().map(|stay| (stay.start_time, stay.end_time));
    // What ends on the hour needs no room in the next one.
    let last_second = |end: prost_types::Timestamp| prost_types::Timestamp { seconds: end.seconds - 1, ..end };
    let moments = booked.chain(stays).flat_map(|(start, end)| [start, end.map(last_second)]);
    let axis = Axis::new(&day, now, moments.flatten());
    let names = if timeline.stays.is_empty() { HashMap::new() } else { visit.party_names().await };
    let bars = bars(&visit, &timeline, &axis, &names);
    render(&TimelinePage { visit, day, timeline, axis, bars })
}

async fn read(visit: &Visit, date: String) -> Result<Timeline, Problem> {
    let (mut request, mut reservations) = (GetTimelineRequest { date, ..Default::default() }, Vec::new());
    loop {
        let page = visit.desk()?.get_timeline(request.clone()).await?.into_inner();
        let mut timeline = page.timeline.unwrap_or_default();
        reservations.append(&mut timeline.reservations);
        if page.next_page_token.is_empty() {
            return Ok(Timeline { reservations, ..timeline });
        }
        request.date = timeline.day.unwrap_or_default().date;
        request.page_token = page.next_page_token;
    }
}

/// In the order of drawing: what is over, then the parties, and on top those who are expected.
fn bars(visit: &Visit, timeline: &Timeline, axis: &Axis, names: &HashMap<String, String>) -> BTreeMap<i32, Vec<Bar>> {
    let bar = |class, name, start, end, panel| {
        let times = format!("{}–{}", visit.clock(start, "%H:%M"), visit.clock(end, "%H:%M"));
        Bar { span: axis.span(start, end), class, name, times, panel }
    };
    let booked = |state, class| {
        timeline.reservations.iter().filter(move |booked| booked.state() == state).flat_map(move |booked| {
            let (start, end) = (&booked.start_time, &booked.end_time);
            let on = move |&lane| (lane, bar(class, booked.name.clone(), start, end, panel_of(booked)));
            booked.lanes.iter().map(on)
        })
    };
    let stays = timeline.stays.iter().map(|stay| {
        let name = names.get(&stay.session_id).cloned().unwrap_or_else(|| stay.player_names.join(", "));
        let class = if stay.estimated { "stay estimated" } else { "stay" };
        let mut bar = bar(class, name, &stay.start_time, &stay.end_time, format!("manage/{}", stay.session_id));
        bar.span.width = bar.span.width.max(NARROWEST_STAY);
        (stay.lane, bar)
    });
    let expected = booked(BookingState::Expected, "expected");
    let under_way = booked(BookingState::Seated, "seated").chain(booked(BookingState::Seating, "expected"));
    let mut bars = BTreeMap::<_, Vec<_>>::new();
    for (lane, bar) in under_way.chain(stays).chain(expected) {
        bars.entry(lane).or_default().extend(Some(bar).filter(|bar| bar.span.width > 0.0));
    }
    bars
}
