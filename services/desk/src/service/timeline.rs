//! What is reserved, and what is still free.

use boliche_journal_grpc::{Page, Paging, page_size, row_token};
use boliche_proto::desk::v1::*;
use boliche_runtime::{Reply, check_range};

use super::{Service, bookings::Noun};
use crate::{
    lanes::if_prompt,
    records::{Booked, holds},
    rules::{Party, Span, Wanted},
    wire::{request::booking as request, view},
};

const TIMELINE_PAGE_SIZE: i32 = 500;
const MAX_MET: usize = 100;

impl Service {
    pub(super) async fn get_timeline(&self, asked: GetTimelineRequest) -> Reply<GetTimelineResponse> {
        let size = page_size(if asked.page_size == 0 { TIMELINE_PAGE_SIZE } else { asked.page_size })?;
        let after = Paging { size: asked.page_size, token: &asked.page_token }.after_row()?;
        let (day, calendar) = self.day(&asked.date).await?;
        let (reservations, floor) = tokio::join!(self.records.reservations(day.span), if_prompt(self.lanes.floor()));
        let (mut reservations, now) = (reservations?, self.records.now());
        let booked = reservations.iter().filter(|it| it.league_week.is_none());
        let highest = booked.filter_map(|it| it.booking.slot()?.lanes.last().copied()).max();
        let key = |it: &Booked| (it.booking.slot().map_or(0, |slot| slot.start.0), it.id.clone());
        reservations.retain(|it| Some(key(it)) > after);
        let page = Page::cut(reservations, size, |it| row_token(key(it).0, &it.id));

        let (lanes_unavailable, floor) = (floor.is_none(), floor.unwrap_or_default());
        let occupants = floor.0.keys().filter_map(|&lane| Some((lane, floor.occupant(lane)?)));
        let touches = |stay: Span| stay.start < day.span.end && day.span.start <= stay.end;
        let timeline = Timeline {
            day: Some(view::day(day, &calendar, now)),
            lane_count: floor.lane_count().max(highest.unwrap_or(0)),
            reservations: page.items.iter().filter_map(|it| view::reservation(it, &calendar)).collect(),
            stays: occupants
                .filter(|(_, it)| touches(it.stay(now)))
                .map(|(lane, it)| view::stay(lane, it, now))
                .collect(),
            blocked_lanes: floor.blocked().collect(),
            lanes_unavailable,
            read_time: Some(now.into()),
        };
        Ok(GetTimelineResponse { timeline: Some(timeline), next_page_token: page.next_token })
    }

    pub(super) async fn list_free_times(&self, asked: ListFreeTimesRequest) -> Reply<ListFreeTimesResponse> {
        let minutes = request::minutes(asked.minutes)?;
        let players = if asked.players == 0 { 1 } else { request::head_count(asked.players)? };
        let wanted = match request::wanted(asked.lane_count, &asked.lanes)? {
            Some(wanted) => wanted,
            None if asked.reservation_id.is_empty() => Wanted::Adjacent(Party::lanes_for(players)),
            None => {
                let booking = self.booking(Noun::Reservation, &asked.reservation_id).await?.booking;
                let own = Wanted::Named(booking.slot().map(|slot| slot.lanes.clone()).unwrap_or_default());
                let party = if asked.players == 0 { booking.party } else { Party { players, ..booking.party } };
                Wanted::Adjacent(party.nearest_lane_count(own.count()))
            }
        };
        let (day, calendar) = self.day(&asked.date).await?;
        let reach = Span { end: day.span.end.plus_minutes(minutes), ..day.span };
        let holds = holds(&self.records.reservations(reach).await?, &asked.reservation_id);
        let floor = self.lanes.floor().await?;
        let times = self.planner(&floor, &holds, self.records.now()).free_times(day, minutes, &wanted)?;
        let free_times = times.into_iter().map(|(start, lane)| view::free_time(start, lane, &calendar)).collect();
        Ok(ListFreeTimesResponse { free_times })
    }

    pub(super) async fn check_stay(&self, asked: CheckStayRequest) -> Reply<CheckStayResponse> {
        let lane = check_range("lane", "INVALID_LANE", asked.lane, 0..=10_000)?;
        let players = check_range("players", "INVALID_PARTY_SIZE", asked.players, 0..=6)?;
        let purchase = request::purchase(Some(asked.minutes_bought), Some(asked.games_bought))?.unwrap_or_default();
        let stay = Span::of_minutes(self.records.now(), purchase.expected_minutes(players, 1));
        let (reservations, calendar) = tokio::try_join!(self.records.reservations(stay), self.records.calendar(stay))?;
        let is_met = |it: &&Booked| it.booking.hold().is_some_and(|hold| lane == 0 || hold.lanes.contains(&lane));
        let met = reservations.iter().filter(is_met).filter_map(|it| view::reservation(it, &calendar));
        Ok(CheckStayResponse { end_time: Some(stay.end.into()), reservations: met.take(MAX_MET).collect() })
    }
}
