//! The claims and rows of each kind of record. Their names are stored, and so never change.

use std::time::Duration;

use boliche_journal::{Projection, Row, RowKey, Time};
use boliche_proto::desk::events::v1 as stored;
use prost::Message;

use crate::rules::{Account, Booking, Edition, Kind, Stage};

/// By when each came into force.
pub(crate) const EDITIONS: &str = "editions";
/// By start.
pub(crate) const RESERVATIONS: &str = "reservations";
/// By when each joined.
pub(crate) const WAITING: &str = "waiting";
/// By when each was seated.
pub(crate) const SEATED: &str = "seated";
/// By when the desk should finish seating each, or else end it.
pub(crate) const DUE: &str = "due";

/// After this a waiting party is taken to have gone, and so is whatever a demo has left behind.
const LAPSE_HOURS: i16 = 12;

const DEMO_RETENTION: Duration = Duration::from_secs(3600);

/// The turns that one day has had.
pub(crate) fn turns(day: i64) -> String {
    format!("day/{day}")
}

/// Both the claim that gives a party only one account, and the list that has its balance.
pub(crate) fn account(first_session_id: &str) -> String {
    format!("account/{first_session_id}")
}

/// The list that has the booking for which a session was opened.
pub(crate) fn seat(session_id: &str) -> String {
    format!("seat/{session_id}")
}

pub(crate) fn of_booking(booking: &Booking, made: Time) -> Projection {
    let retention = booking.demo.then_some(DEMO_RETENTION);
    let mut projection = Projection { closed: booking.is_over(), retention, ..Projection::default() };
    // A turn is held for good. If it were given up, someone who had decided before it could still take it.
    for turn in &booking.turns {
        projection.claims.insert(format!("{}/{}", turns(turn.day), turn.number));
        let key = RowKey { list: turns(turn.day), part: turn.number };
        projection.rows.insert(key, Row { sort: turn.number, value: Vec::new() });
    }
    let value = stored::BookingRow::from(booking).encode_to_vec();
    let is_shown = booking.stage != Stage::Cancelled && !(booking.demo && booking.is_over());
    let is_waiting = matches!(booking.kind, Kind::Waiting { .. });
    let lists = [
        (RESERVATIONS, booking.slot().filter(|_| is_shown).map(|slot| slot.start)),
        (WAITING, (is_waiting && !booking.is_over()).then_some(made)),
        (SEATED, booking.seating.as_ref().filter(|_| booking.stage == Stage::Seated).map(|seating| seating.begun)),
    ];
    projection.rows.extend(lists.into_iter().filter_map(|(list, sort)| Some(row(list, sort?, value.clone()))));
    let seats = booking.seats.iter().filter(|_| booking.stage == Stage::Seated);
    projection.rows.extend(seats.map(|it| row(&seat(&it.session_id), Time(0), value.clone())));
    let due = match booking.stage {
        Stage::Seating => Some(Time(0)),
        Stage::Expected if is_waiting || booking.demo => Some(made.plus_hours(LAPSE_HOURS)),
        _ => None,
    };
    projection.rows.extend(due.map(|time| row(DUE, time, Vec::new())));
    projection
}

pub(crate) fn of_account(state: &Account, opened: Time) -> Projection {
    let retention = state.demo.then_some(DEMO_RETENTION);
    let mut projection = Projection { closed: state.closed, retention, ..Projection::default() };
    if !state.closed {
        let key = account(&state.first_session_id);
        projection.rows.extend([row(&key, Time(0), stored::BalanceRow::from(state).encode_to_vec())]);
        projection.rows.extend(state.demo.then(|| row(DUE, opened.plus_hours(LAPSE_HOURS), Vec::new())));
        projection.claims.insert(key);
    }
    projection
}

/// Its claim lets only one edition follow each.
pub(crate) fn of_edition(edition: &Edition) -> Projection {
    let rows = [row(EDITIONS, edition.since, stored::Edition::from(edition.clone()).encode_to_vec())].into();
    Projection { closed: true, retention: None, claims: [format!("edition/{}", edition.revision)].into(), rows }
}

fn row(list: &str, sort: Time, value: Vec<u8>) -> (RowKey, Row) {
    (RowKey { list: list.to_owned(), part: 0 }, Row { sort: sort.0, value })
}

/// This is known even of a damaged record.
pub(crate) fn is_account(projection: &Projection) -> bool {
    projection.claims.iter().any(|key| key.starts_with(&account("")))
}

pub(crate) fn is_due(projection: &Projection, now: Time) -> bool {
    projection.rows.iter().any(|(key, row)| key.list == DUE && row.sort < now.0)
}
