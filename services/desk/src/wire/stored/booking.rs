//! Reservations, waiting parties and groups.

use boliche_journal::{Damage, Time};
use boliche_proto::desk::{
    events::v1::{self as stored, booked, event},
    v1::BookingState,
};

use crate::rules::{Booking, BookingEvent, Kind, Misfit, Opening, Purchase, Seat, Stage};

impl From<Opening> for stored::Booked {
    fn from(Opening { party, kind, demo, turns, plan }: Opening) -> Self {
        let kind = match kind {
            Kind::Reservation(slot) => Some(booked::Kind::Slot(slot.into())),
            Kind::Waiting { lane_count, purchase: Purchase { minutes, games } } => {
                Some(booked::Kind::Wait(stored::Wait { lane_count, minutes, games }))
            }
            Kind::Group => None,
        };
        Self { party: Some(party.into()), kind, demo, turns: each(turns), plan: plan.map(Into::into) }
    }
}

impl From<stored::Booked> for Opening {
    fn from(stored::Booked { party, kind, demo, turns, plan }: stored::Booked) -> Self {
        let kind = match kind {
            Some(booked::Kind::Slot(slot)) => Kind::Reservation(slot.into()),
            Some(booked::Kind::Wait(stored::Wait { lane_count, minutes, games })) => {
                Kind::Waiting { lane_count, purchase: Purchase { minutes, games } }
            }
            None => Kind::Group,
        };
        Self { party: party.unwrap_or_default().into(), kind, demo, turns: each(turns), plan: plan.map(Into::into) }
    }
}

impl From<BookingEvent> for event::Kind {
    fn from(event: BookingEvent) -> Self {
        match event {
            BookingEvent::Moved { party, slot, turns } => {
                Self::Moved(stored::Moved { party: Some(party.into()), slot: Some(slot.into()), turns: each(turns) })
            }
            BookingEvent::SeatingBegun(plan) => Self::SeatingBegun(plan.into()),
            BookingEvent::LaneOpened { session_id } => Self::LaneOpened(stored::LaneOpened { session_id }),
            BookingEvent::LaneLost { instead } => Self::LaneLost(stored::LaneLost { instead }),
            BookingEvent::Ended { no_show } => Self::Ended(stored::Ended { no_show }),
        }
    }
}

impl TryFrom<event::Kind> for BookingEvent {
    type Error = Damage;

    fn try_from(kind: event::Kind) -> Result<Self, Damage> {
        Ok(match kind {
            event::Kind::Moved(stored::Moved { party, slot, turns }) => Self::Moved {
                party: party.unwrap_or_default().into(),
                slot: slot.unwrap_or_default().into(),
                turns: each(turns),
            },
            event::Kind::SeatingBegun(plan) => Self::SeatingBegun(plan.into()),
            event::Kind::LaneOpened(stored::LaneOpened { session_id }) => Self::LaneOpened { session_id },
            event::Kind::LaneLost(stored::LaneLost { instead }) => Self::LaneLost { instead },
            event::Kind::Ended(stored::Ended { no_show }) => Self::Ended { no_show },
            _ => return Err(Damage::new(Misfit::OutOfPlace)),
        })
    }
}

impl From<&Booking> for stored::BookingRow {
    fn from(booking: &Booking) -> Self {
        let (party, kind) = (booking.party.clone(), booking.kind.clone());
        Self {
            booked: Some(Opening { party, kind, demo: booking.demo, turns: Vec::new(), plan: None }.into()),
            revision: booking.revision,
            state: BookingState::from(booking.stage).into(),
            lanes: booking.seats.iter().map(|seat| seat.lane).collect(),
            session_ids: booking.seats.iter().map(|seat| seat.session_id.clone()).collect(),
            unseated_players: booking.unseated,
        }
    }
}

/// Without its turns and its seating.
impl From<stored::BookingRow> for Booking {
    fn from(row: stored::BookingRow) -> Self {
        let stage = match BookingState::try_from(row.state).unwrap_or_default() {
            BookingState::Expected | BookingState::Unspecified => Stage::Expected,
            BookingState::Seating => Stage::Seating,
            BookingState::Seated => Stage::Seated,
            BookingState::Cancelled => Stage::Cancelled,
            BookingState::NoShow => Stage::NoShow,
        };
        let seats = row.lanes.into_iter().zip(row.session_ids).map(|(lane, session_id)| Seat { lane, session_id });
        let opened = Self::open(row.booked.unwrap_or_default().into(), Time::default());
        Self { revision: row.revision, stage, seats: seats.collect(), unseated: row.unseated_players, ..opened }
    }
}

impl From<Stage> for BookingState {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Expected => Self::Expected,
            Stage::Seating => Self::Seating,
            Stage::Seated => Self::Seated,
            Stage::Cancelled => Self::Cancelled,
            Stage::NoShow => Self::NoShow,
        }
    }
}

fn each<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}
