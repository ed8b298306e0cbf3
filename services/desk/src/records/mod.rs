//! Reads and changes the desk's records. Lists come from rows, so no view loads a record or grows with the past.

mod change;
mod leagues;

use std::{collections::HashMap, ops::Range};

use boliche_journal::{Listed, Store, Time};
use boliche_journal_grpc::Paging;
use boliche_proto::desk::events::v1 as stored;
use jiff::tz::TimeZone;
use tonic::Status;

pub(crate) use self::change::{Outcome, in_turn};
use crate::{
    model::Bookings,
    rules::{Balance, Booking, Calendar, Edition, Hold, Party, Span, Stage, Turn, Usage},
    wire::{projection as lists, status::status},
};

const ALL: Range<i64> = i64::MIN..i64::MAX;
const PAGE_SIZE: u16 = 500;

/// The prices seldom change more often than this in the few days that a view needs.
const EDITIONS_A_PAGE: i32 = 4;

pub(crate) struct Records {
    pub(crate) store: Store<Bookings>,
    pub(crate) zone: TimeZone,
}

/// A booking, with its record's id and the time that it was made.
#[derive(Clone)]
pub(crate) struct Booked {
    pub(crate) id: String,
    pub(crate) made: Time,
    pub(crate) booking: Booking,
    /// It stands for a date of the league with that id, and has no record.
    pub(crate) league_week: Option<i32>,
}

impl Booked {
    /// Its id as a reservation's and as a league's. One of the two is empty.
    pub(crate) fn ids(&self) -> (String, String) {
        if self.league_week.is_some() { (String::new(), self.id.clone()) } else { (self.id.clone(), String::new()) }
    }
}

impl Records {
    pub(crate) fn now(&self) -> Time {
        self.store.now()
    }

    pub(crate) async fn house(&self) -> Result<Edition, Status> {
        let latest = self.highest::<stored::Edition>(lists::EDITIONS.into()).await?;
        Ok(latest.map(|row| row.value.into()).unwrap_or_default())
    }

    /// One that knows the business days which touch `span`.
    pub(crate) async fn calendar(&self, span: Span) -> Result<Calendar, Status> {
        let (reach, mut editions, mut token) = (Calendar::reach(span), Vec::<Edition>::new(), String::new());
        loop {
            let paging = Paging { size: EDITIONS_A_PAGE, token: &token };
            let page =
                paging.list::<_, stored::Edition>(&self.store, lists::EDITIONS.into(), None, i64::MIN..reach.end.0);
            let page = page.await?;
            editions.extend(page.items.into_iter().map(|row| row.value.into()));
            if page.next_token.is_empty() || editions.last().is_some_and(|edition| edition.since <= reach.start) {
                return Ok(Calendar::new(self.zone.clone(), editions));
            }
            token = page.next_token;
        }
    }

    /// The turns that it takes to hand out lanes during `span`. Read them before the holds that they vouch for.
    pub(crate) async fn next_turns(&self, span: Span) -> Result<Vec<Turn>, Status> {
        let mut turns = Vec::new();
        for day in span.utc_days() {
            let last = self.highest::<()>(lists::turns(day)).await?.map_or(0, |row| row.sort);
            turns.push(Turn { day, number: last.saturating_add(1) });
        }
        Ok(turns)
    }

    /// Those that touch `span`, with the leagues' dates, by start, but for cancelled ones and displaced demos.
    pub(crate) async fn reservations(&self, span: Span) -> Result<Vec<Booked>, Status> {
        let mut all = self.bookings(lists::RESERVATIONS, span.start.plus_hours(-24).0..span.end.0).await?;
        all.extend(self.league_dates(span).await?);
        all.sort_by_cached_key(|it| (it.booking.slot().map(|slot| slot.start), it.id.clone()));
        all.retain(|it| it.booking.slot().is_some_and(|slot| slot.span().overlaps(span)));
        let real = Vec::from_iter(holds(&all, "").into_iter().filter(|hold| !hold.demo));
        let is_displaced = |hold: Hold| real.iter().any(|real| real.clashes_with(&hold));
        all.retain(|it| !(it.booking.demo && it.booking.hold().is_some_and(is_displaced)));
        Ok(all)
    }

    /// The first to come first.
    pub(crate) async fn waiting(&self) -> Result<Vec<Booked>, Status> {
        self.bookings(lists::WAITING, ALL).await
    }

    /// Up to 500 bookings that were seated since a time, the latest first.
    pub(crate) async fn seated_since(&self, since: Time) -> Result<Vec<Booked>, Status> {
        let paging = Paging { size: PAGE_SIZE.into(), token: "" };
        let page = paging.list(&self.store, lists::SEATED.into(), None, since.0..i64::MAX).await?;
        Ok(page.items.into_iter().filter_map(booked).collect())
    }

    /// Up to 500 open records that the desk should see to by itself.
    pub(crate) async fn due(&self) -> Result<Vec<String>, Status> {
        let paging = Paging { size: PAGE_SIZE.into(), token: "" };
        let page = paging.list::<_, ()>(&self.store, lists::DUE.into(), None, i64::MIN..self.now().0).await?;
        Ok(page.items.into_iter().filter(|row| row.closed.is_none()).map(|row| row.id).collect())
    }

    /// What is on each party's account, in their order.
    pub(crate) async fn balances(&self, usages: &[Usage]) -> Result<Vec<Balance>, Status> {
        let mut found = HashMap::new();
        for usages in usages.chunks(PAGE_SIZE.into()) {
            let keys = Vec::from_iter(usages.iter().map(|usage| lists::account(&usage.first_session_id)));
            let rows = self.store.first_rows::<stored::BalanceRow>(&keys, 0, PAGE_SIZE).await;
            found.extend(rows.map_err(status)?.into_iter().map(|row| (row.first_session_id.clone(), row)));
        }
        Ok(usages.iter().map(|usage| found.remove(&usage.first_session_id).unwrap_or_default().into()).collect())
    }

    /// Whom the desk seated in each of these first sessions, but for walk-ins.
    pub(crate) async fn seated_in(&self, sessions: &[&str]) -> Result<HashMap<String, Party>, Status> {
        let mut found = HashMap::new();
        for sessions in sessions.chunks(PAGE_SIZE.into()) {
            let keys = Vec::from_iter(sessions.iter().map(|id| lists::seat(id)));
            for row in self.store.first_rows::<stored::BookingRow>(&keys, 0, PAGE_SIZE).await.map_err(status)? {
                let Booking { party, seats, .. } = row.into();
                found.extend(seats.into_iter().map(|seat| (seat.session_id, party.clone())));
            }
        }
        Ok(found)
    }

    async fn highest<T: prost::Message + Default>(&self, list: String) -> Result<Option<Listed<T>>, Status> {
        Ok(Paging { size: 1, token: "" }.list(&self.store, list, None, ALL).await?.items.pop())
    }

    /// A whole stretch of a list, the lowest first.
    async fn bookings(&self, list: &str, sort: Range<i64>) -> Result<Vec<Booked>, Status> {
        let (mut all, mut token) = (Vec::new(), String::new());
        loop {
            let paging = Paging { size: PAGE_SIZE.into(), token: &token };
            let page = paging.list(&self.store, list.into(), None, sort.clone()).await?;
            all.extend(page.items.into_iter().filter_map(booked));
            if page.next_token.is_empty() {
                all.reverse();
                return Ok(all);
            }
            token = page.next_token;
        }
    }
}

/// `None` for one that was given up as damaged, whose row still says that it is expected.
fn booked(row: Listed<stored::BookingRow>) -> Option<Booked> {
    let booking = Booking::from(row.value);
    let is_given_up = row.closed.is_some() && matches!(booking.stage, Stage::Expected | Stage::Seating);
    (!is_given_up).then_some(Booked { id: row.id, made: row.opened, booking, league_week: None })
}

/// What some reservations hold, but for the one with the id `own`.
pub(crate) fn holds(reservations: &[Booked], own: &str) -> Vec<Hold> {
    reservations.iter().filter(|it| it.id != own).filter_map(|it| it.booking.hold()).collect()
}
