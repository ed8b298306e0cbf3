//! Stretches of time, in no time zone.

use std::ops::RangeInclusive;

use boliche_journal::Time;

const MINUTE: i64 = Time::MINUTE_MICROS;
const DAY: i64 = 24 * 60 * MINUTE;

/// From `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) start: Time,
    pub(crate) end: Time,
}

impl Span {
    pub(crate) fn of_minutes(start: Time, minutes: i32) -> Self {
        Self { start, end: start.plus_minutes(minutes) }
    }

    pub(crate) fn at(moment: Time) -> Self {
        Self { start: moment, end: moment.plus_micros(1) }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.shared_micros(other) > 0
    }

    pub(crate) fn shared_micros(self, other: Self) -> i64 {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }.micros()
    }

    /// 0 if it runs backwards.
    pub(crate) fn micros(self) -> i64 {
        self.end.0.saturating_sub(self.start.0).max(0)
    }

    /// Counting one that is only begun.
    pub(crate) fn minutes_begun(self) -> i32 {
        whole_minutes(self.micros().saturating_add(MINUTE - 1))
    }

    /// The days that it touches, counted from 1970 in UTC. Two spans that overlap share one.
    pub(crate) fn utc_days(self) -> RangeInclusive<i64> {
        self.start.0.div_euclid(DAY)..=self.end.plus_micros(-1).0.div_euclid(DAY)
    }
}

pub(super) fn whole_minutes(micros: i64) -> i32 {
    (micros.max(0) / MINUTE).try_into().unwrap_or(i32::MAX)
}

pub(super) fn nearest_minutes(micros: i64) -> i32 {
    whole_minutes(micros.saturating_add(MINUTE / 2))
}
