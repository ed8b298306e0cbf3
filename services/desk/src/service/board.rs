//! The desk at a glance: all of it for staff, and the notices for anyone.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use boliche_journal::Time;
use boliche_proto::desk::v1::*;
use boliche_runtime::{Reply, count};

use super::{Service, takings::MAX_OWING};
use crate::{
    lanes::if_prompt,
    records::Booked,
    rules::{Calendar, Floor, Lane, Planner, Span, Usage},
    wire::view,
};

const UPCOMING_HOURS: i16 = 12;
const MAX_UPCOMING: usize = 500;
const MAX_GROUPS: usize = 100;

/// Those who owe are looked for among this many closed parties. The report has the rest.
const RECENT_PARTIES: u16 = 500;

impl Service {
    pub(super) async fn get_board(&self, _: GetBoardRequest) -> Reply<GetBoardResponse> {
        let (records, now) = (&self.records, self.records.now());
        let lanes = if_prompt(async { tokio::try_join!(self.lanes.floor(), self.lanes.open_usages()) }).await;
        let (floor, open) = lanes.unzip();
        let mut open = open.unwrap_or_default();
        open.sort_by_key(|usage| usage.lane);
        let earliest = open.iter().map(|usage| usage.opened).fold(now.plus_hours(-48), Time::min);
        let (calendar, reservations, waiting, groups) = tokio::try_join!(
            records.calendar(Span { start: earliest, end: now }),
            records.reservations(Planner::wait_from(now)),
            records.waiting(),
            self.groups(&open, now),
        )?;
        let (open, owing) = tokio::try_join!(self.bills(open, &calendar), self.owing(&calendar, now))?;
        let shown = upcoming(&reservations, now).filter_map(|it| view::reservation(it, &calendar));
        let next = next_on_each_lane(&reservations, now).into_iter();
        let board = Board {
            settings: Some(view::settings(calendar.latest(), &records.zone)),
            date: calendar.day_of(now).date.to_string(),
            open_bills: self.summaries(&open).await?,
            owing,
            reservations: shown.take(MAX_UPCOMING).collect(),
            next_reservations: next.map(|(lane, next)| next_reservation(lane, next, floor.as_ref(), now)).collect(),
            waiting: self.with_waits(&waiting, &reservations, floor.as_ref(), now),
            groups,
            lanes_unavailable: floor.is_none(),
        };
        Ok(GetBoardResponse { board: Some(board) })
    }

    pub(super) async fn get_notices(&self, _: GetNoticesRequest) -> Reply<GetNoticesResponse> {
        let (records, now) = (&self.records, self.records.now());
        let soon = Span { start: now, end: now.plus_hours(UPCOMING_HOURS) };
        let (house, reservations, waiting) =
            tokio::try_join!(records.house(), records.reservations(soon), records.waiting())?;
        let reserved = |(lane, (start, _)): (Lane, (Time, _))| ReservedLane { lane, start_time: Some(start.into()) };
        let notices = Notices {
            house_name: house.settings.name,
            reserved_lanes: next_on_each_lane(&reservations, now).into_iter().map(reserved).collect(),
            waiting_count: count(waiting.len()),
        };
        Ok(GetNoticesResponse { notices: Some(notices) })
    }

    async fn owing(&self, calendar: &Calendar, now: Time) -> Reply<Vec<BillSummary>> {
        let today = calendar.day_of(now).span;
        let start = calendar.day_of(today.start.plus_micros(-1)).span.start;
        let mut bills = self.bills(self.closed(Span { start, ..today }, None, RECENT_PARTIES).await?, calendar).await?;
        bills.retain(|(_, bill)| bill.due() > 0);
        bills.sort_by_key(|(usage, _)| Reverse(usage.closed));
        bills.truncate(MAX_OWING);
        self.summaries(&bills).await
    }

    async fn groups(&self, open: &[Usage], now: Time) -> Reply<Vec<Group>> {
        let open = HashSet::<_>::from_iter(open.iter().map(|usage| &usage.first_session_id));
        let seated = self.records.seated_since(now.plus_hours(-24)).await?;
        let bowling = seated.iter().filter(|it| it.booking.seats.iter().any(|seat| open.contains(&seat.session_id)));
        Ok(bowling.take(MAX_GROUPS).map(view::group).collect())
    }
}

/// Of reservations that are not over, and of leagues that have yet to start.
fn upcoming(reservations: &[Booked], now: Time) -> impl Iterator<Item = &Booked> {
    let is_soon = move |start| start < now.plus_hours(UPCOMING_HOURS);
    reservations
        .iter()
        .filter(|it| it.league_week.is_none() || it.booking.require_expected().is_ok())
        .filter(move |it| !it.booking.is_over() && it.booking.slot().is_some_and(|slot| is_soon(slot.start)))
}

fn next_on_each_lane(reservations: &[Booked], now: Time) -> BTreeMap<Lane, (Time, &Booked)> {
    let mut next = BTreeMap::new();
    for (booked, slot) in upcoming(reservations, now).filter_map(|it| Some((it, it.booking.slot()?))) {
        for &lane in &slot.lanes {
            next.entry(lane).or_insert((slot.start, booked));
        }
    }
    next
}

fn next_reservation(lane: Lane, (start, booked): (Time, &Booked), floor: Option<&Floor>, now: Time) -> NextReservation {
    NextReservation {
        lane,
        reservation_id: booked.ids().0,
        name: booked.booking.party.name.clone(),
        start_time: Some(start.into()),
        clashes: floor.is_some_and(|floor| !floor.should_be_free(lane, start, now)),
    }
}
