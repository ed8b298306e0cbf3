//! The parts of a booking's events.

use boliche_journal::Time;
use boliche_proto::desk::events::v1 as stored;

use crate::rules::{Options, Party, Plan, Purchase, Slot, Turn};

impl From<Party> for stored::Party {
    fn from(Party { name, phone, note, players }: Party) -> Self {
        Self { name, phone, note, players }
    }
}

impl From<stored::Party> for Party {
    fn from(stored::Party { name, phone, note, players }: stored::Party) -> Self {
        Self { name, phone, note, players }
    }
}

impl From<Slot> for stored::Slot {
    fn from(Slot { start, minutes, lanes }: Slot) -> Self {
        Self { start: start.0, minutes, lanes }
    }
}

impl From<stored::Slot> for Slot {
    fn from(stored::Slot { start, minutes, lanes }: stored::Slot) -> Self {
        Self { start: Time(start), minutes, lanes }
    }
}

impl From<Turn> for stored::Turn {
    fn from(Turn { day, number }: Turn) -> Self {
        Self { day, number }
    }
}

impl From<stored::Turn> for Turn {
    fn from(stored::Turn { day, number }: stored::Turn) -> Self {
        Self { day, number }
    }
}

impl From<Plan> for stored::Plan {
    fn from(Plan { lanes, names, bumpers, purchase, options }: Plan) -> Self {
        let (Purchase { minutes, games }, Options { limited_guests, no_last_place }) = (purchase, options);
        Self { lanes, names, bumpers, minutes, games, limited_guests, no_last_place }
    }
}

impl From<stored::Plan> for Plan {
    fn from(
        stored::Plan { lanes, names, bumpers, minutes, games, limited_guests, no_last_place }: stored::Plan,
    ) -> Self {
        let (purchase, options) = (Purchase { minutes, games }, Options { limited_guests, no_last_place });
        Self { lanes, names, bumpers, purchase, options }
    }
}
