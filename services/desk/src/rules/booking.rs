//! A party that has asked for lanes: a reservation, a party on the waiting list, or a group. All are seated alike.

use boliche_journal::Time;

use super::{Error, Hold, Lane, Misfit, Party, Plan, Purchase, Seat, Seating, Slot, Wait};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Booking {
    pub(crate) revision: i64,
    pub(crate) party: Party,
    pub(crate) kind: Kind,
    pub(crate) demo: bool,
    pub(crate) stage: Stage,
    /// The lanes that have been opened for it.
    pub(crate) seats: Vec<Seat>,
    /// The players whose lane was lost, with none to take its place.
    pub(crate) unseated: i32,
    /// The latest attempt to seat it.
    pub(crate) seating: Option<Seating>,
    pub(crate) turns: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Reservation(Slot),
    Waiting { lane_count: i32, purchase: Purchase },
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Expected,
    Seating,
    Seated,
    Cancelled,
    NoShow,
}

/// A place in the order in which the lanes of one day in UTC were handed out. Whoever takes lanes must also take
/// the next turn, which only one can, so nobody decides without knowing of all who came before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) day: i64,
    pub(crate) number: i64,
}

/// A booking's first event.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub(crate) party: Party,
    pub(crate) kind: Kind,
    pub(crate) demo: bool,
    pub(crate) turns: Vec<Turn>,
    /// A group is seated at once.
    pub(crate) plan: Option<Plan>,
}

#[derive(Clone, Debug)]
pub(crate) enum BookingEvent {
    Moved { party: Party, slot: Slot, turns: Vec<Turn> },
    SeatingBegun(Plan),
    LaneOpened { session_id: String },
    LaneLost { instead: Option<Lane> },
    Ended { no_show: bool },
}

impl Booking {
    pub(crate) fn open(Opening { party, kind, demo, turns, plan }: Opening, time: Time) -> Self {
        let stage = if plan.is_some() { Stage::Seating } else { Stage::Expected };
        let seating = plan.map(|plan| Seating::new(plan, time));
        Self { revision: 1, party, kind, demo, stage, seats: Vec::new(), unseated: 0, seating, turns }
    }

    pub(crate) fn apply(&mut self, event: BookingEvent, time: Time) -> Result<(), Misfit> {
        match (event, self.stage) {
            (BookingEvent::Moved { party, slot, turns }, Stage::Expected) if self.slot().is_some() => {
                (self.party, self.kind) = (party, Kind::Reservation(slot));
                self.turns.extend(turns);
            }
            (BookingEvent::SeatingBegun(plan), Stage::Expected) => {
                (self.stage, self.seating) = (Stage::Seating, Some(Seating::new(plan, time)));
            }
            (BookingEvent::LaneOpened { session_id }, Stage::Seating) => self.lane_opened(session_id)?,
            (BookingEvent::LaneLost { instead }, Stage::Seating) => self.lane_lost(instead)?,
            (BookingEvent::Ended { no_show }, Stage::Expected) => {
                self.stage = if no_show { Stage::NoShow } else { Stage::Cancelled };
            }
            _ => return Err(Misfit::OutOfPlace),
        }
        self.revision = self.revision.saturating_add(1);
        Ok(())
    }

    pub(crate) fn require_expected(&self) -> Result<(), Error> {
        if self.stage == Stage::Expected { Ok(()) } else { Err(Error::BeingSeated) }
    }

    pub(crate) fn end(&self, no_show: bool, now: Time) -> Result<BookingEvent, Error> {
        self.require_expected()?;
        if no_show && self.slot().is_some_and(|slot| now < slot.start) {
            return Err(Error::NotYetDue);
        }
        Ok(BookingEvent::Ended { no_show })
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.stage, Stage::Expected | Stage::Seating)
    }

    pub(crate) fn slot(&self) -> Option<&Slot> {
        if let Kind::Reservation(slot) = &self.kind { Some(slot) } else { None }
    }

    /// A reservation that is seated holds nothing, since its sessions do.
    pub(crate) fn hold(&self) -> Option<Hold> {
        let slot = self.slot().filter(|_| !self.is_over())?;
        Some(Hold { span: slot.span(), lanes: slot.lanes.clone(), demo: self.demo })
    }

    pub(crate) fn wait(&self) -> Option<Wait> {
        let Kind::Waiting { lane_count, purchase } = self.kind else { return None };
        Some(Wait { lane_count, minutes: purchase.expected_minutes(self.party.players, lane_count), demo: self.demo })
    }
}
