//! The lanes as they are now, and how long their parties will take.

use std::collections::BTreeMap;

use boliche_journal::Time;

use super::{Error, Lane, Span};

/// A player's game takes ten minutes.
pub(super) const MINUTES_A_FRAME: i32 = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Floor(pub(crate) BTreeMap<Lane, LaneState>);

#[derive(Clone, Debug)]
pub(crate) enum LaneState {
    Free,
    Blocked,
    Taken(Occupant),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Occupant {
    pub(crate) session_id: String,
    pub(crate) player_names: Vec<String>,
    pub(crate) clock: Clock,
    pub(crate) frames_left: i32,
    pub(crate) demo: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) minutes_bought: i32,
    /// Before `running_since`, or in all if the clock stands.
    pub(crate) used_micros: i64,
    pub(crate) running_since: Option<Time>,
}

impl Clock {
    /// In microseconds.
    pub(super) fn used_by(self, now: Time) -> i64 {
        self.used_micros.saturating_add(self.running_since.map_or(0, |start| Span { start, end: now }.micros()))
    }
}

impl Occupant {
    /// From when its clock began, had it never stood, to when it should be done, or to `now` if that has passed.
    pub(crate) fn stay(&self, now: Time) -> Span {
        let start = now.plus_micros(self.clock.used_by(now).saturating_neg());
        let end = match self.clock.minutes_bought {
            0 => now.plus_minutes(self.frames_left.saturating_mul(MINUTES_A_FRAME)),
            minutes => start.plus_minutes(minutes),
        };
        Span { start, end: end.max(now) }
    }

    pub(crate) fn has_bought_time(&self) -> bool {
        self.clock.minutes_bought > 0
    }
}

impl Floor {
    /// The highest lane's number.
    pub(crate) fn lane_count(&self) -> i32 {
        self.0.keys().next_back().copied().unwrap_or(0)
    }

    pub(crate) fn occupant(&self, lane: Lane) -> Option<&Occupant> {
        if let Some(LaneState::Taken(occupant)) = self.0.get(&lane) { Some(occupant) } else { None }
    }

    /// Whether a lane is in service, and any party on it should be done by `start`.
    pub(crate) fn should_be_free(&self, lane: Lane, start: Time, now: Time) -> bool {
        match self.0.get(&lane) {
            Some(LaneState::Free) => true,
            Some(LaneState::Taken(party)) => party.stay(now).end <= start,
            Some(LaneState::Blocked) | None => false,
        }
    }

    pub(crate) fn blocked(&self) -> impl Iterator<Item = Lane> {
        self.0.iter().filter(|(_, state)| matches!(state, LaneState::Blocked)).map(|(&lane, _)| lane)
    }

    pub(crate) fn require_room_for(&self, lanes: i32) -> Result<(), Error> {
        if lanes > self.lane_count() { Err(Error::TooManyLanes(self.lane_count())) } else { Ok(()) }
    }

    pub(super) fn state(&self, lane: Lane) -> Result<&LaneState, Error> {
        self.0.get(&lane).ok_or(Error::NoSuchLane(lane))
    }

    pub(crate) fn require_free(&self, lanes: &[Lane]) -> Result<(), Error> {
        lanes.iter().try_for_each(|&lane| match self.state(lane)? {
            LaneState::Free => Ok(()),
            LaneState::Blocked => Err(Error::LaneBlocked(lane)),
            LaneState::Taken(_) => Err(Error::LaneTaken(lane)),
        })
    }
}
