//! Who a party is, and what it asks for.

use boliche_journal::Time;

use super::{Error, Lane, Span, floor::MINUTES_A_FRAME};

pub(super) const MAX_ON_A_LANE: i32 = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Party {
    pub(crate) name: String,
    pub(crate) phone: String,
    pub(crate) note: String,
    pub(crate) players: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) start: Time,
    pub(crate) minutes: i32,
    pub(crate) lanes: Vec<Lane>,
}

/// What each of a party's lanes is opened with. 0 leaves it open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Purchase {
    pub(crate) minutes: i32,
    pub(crate) games: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wanted {
    Adjacent(i32),
    Named(Vec<Lane>),
}

impl Party {
    /// As few as hold a head count.
    pub(crate) fn lanes_for(players: i32) -> i32 {
        per_lane(players, MAX_ON_A_LANE)
    }

    /// Of the numbers of lanes that suit it.
    pub(crate) fn nearest_lane_count(&self, lanes: i32) -> i32 {
        lanes.min(self.players).max(Self::lanes_for(self.players))
    }

    pub(crate) fn check_lanes(&self, lanes: i32) -> Result<(), Error> {
        let suits = (Self::lanes_for(self.players)..=self.players).contains(&lanes);
        if suits { Ok(()) } else { Err(Error::PartySize { players: self.players, lanes }) }
    }
}

impl Slot {
    pub(crate) fn span(&self) -> Span {
        Span::of_minutes(self.start, self.minutes)
    }
}

impl Purchase {
    /// How long the fullest lane should take. A party that has bought nothing is taken to bowl one game.
    pub(crate) fn expected_minutes(self, players: i32, lanes: i32) -> i32 {
        match self.minutes {
            0 => per_lane(players, lanes).saturating_mul(self.games.max(1)).saturating_mul(10 * MINUTES_A_FRAME),
            minutes => minutes,
        }
    }
}

impl Wanted {
    pub(crate) fn count(&self) -> i32 {
        match self {
            &Self::Adjacent(count) => count,
            Self::Named(lanes) => lanes.len().try_into().unwrap_or(i32::MAX),
        }
    }
}

/// Rounded up, and at least one.
fn per_lane(players: i32, lanes: i32) -> i32 {
    players.saturating_sub(1).max(0) / lanes.max(1) + 1
}
