//! Reservations, waiting parties, groups, and the parties on the lanes.

use boliche_journal::Time;
use boliche_proto::desk::v1::{self as api, BookingState};

use crate::{
    records::Booked,
    rules::{Booking, Calendar, Kind, Lane, Occupant, Stage},
    wire::time::local_text,
};

/// `None` if the booking is of another kind.
pub(crate) fn reservation(booked: &Booked, calendar: &Calendar) -> Option<api::Reservation> {
    let (Booked { booking, league_week, .. }, (id, league_id)) = (booked, booked.ids());
    let (slot, party) = (booking.slot()?, booking.party.clone());
    Some(api::Reservation {
        id,
        revision: booking.revision,
        state: BookingState::from(booking.stage).into(),
        name: party.name,
        phone: party.phone,
        players: party.players,
        lanes: if booking.stage == Stage::Seated { seated_on(booking) } else { slot.lanes.clone() },
        start_time: Some(slot.start.into()),
        local_start: local_text(calendar.local(slot.start)),
        minutes: slot.minutes,
        end_time: Some(slot.span().end.into()),
        note: party.note,
        session_ids: session_ids(booking),
        demo: booking.demo,
        unseated_players: booking.unseated,
        league_id,
        league_week: league_week.unwrap_or(0),
        date: calendar.day_of(slot.start).date.to_string(),
    })
}

/// `None` if the booking is of another kind. `estimate` is its wait in minutes, and its lanes.
pub(crate) fn waiting_party(booked: &Booked, estimate: Option<(i32, Vec<Lane>)>) -> Option<api::WaitingParty> {
    let Booked { id, made, booking, .. } = booked;
    let Kind::Waiting { lane_count, purchase } = booking.kind else { return None };
    let (wait_minutes, lanes) = estimate.unzip();
    Some(api::WaitingParty {
        id: id.clone(),
        revision: booking.revision,
        state: BookingState::from(booking.stage).into(),
        name: booking.party.name.clone(),
        phone: booking.party.phone.clone(),
        players: booking.party.players,
        lane_count,
        minutes_bought: purchase.minutes,
        games_bought: purchase.games,
        join_time: Some((*made).into()),
        wait_minutes,
        lanes: lanes.unwrap_or_else(|| seated_on(booking)),
        session_ids: session_ids(booking),
        demo: booking.demo,
        unseated_players: booking.unseated,
    })
}

pub(crate) fn group(Booked { id, booking, .. }: &Booked) -> api::Group {
    api::Group {
        id: id.clone(),
        name: booking.party.name.clone(),
        players: booking.party.players,
        lanes: seated_on(booking),
        session_ids: session_ids(booking),
        demo: booking.demo,
        unseated_players: booking.unseated,
    }
}

pub(crate) fn session_ids(booking: &Booking) -> Vec<String> {
    booking.seats.iter().map(|seat| seat.session_id.clone()).collect()
}

fn seated_on(booking: &Booking) -> Vec<Lane> {
    booking.seats.iter().map(|seat| seat.lane).collect()
}

pub(crate) fn stay(lane: Lane, occupant: &Occupant, now: Time) -> api::ExpectedStay {
    let span = occupant.stay(now);
    api::ExpectedStay {
        lane,
        session_id: occupant.session_id.clone(),
        player_names: occupant.player_names.clone(),
        start_time: Some(span.start.into()),
        end_time: Some(span.end.into()),
        estimated: !occupant.has_bought_time(),
        demo: occupant.demo,
    }
}

pub(crate) fn free_time(start: Time, first_lane: Lane, calendar: &Calendar) -> api::FreeTime {
    api::FreeTime { start_time: Some(start.into()), local_start: local_text(calendar.local(start)), first_lane }
}
