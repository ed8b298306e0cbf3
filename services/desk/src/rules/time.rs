//! Moments and stretches of time, in no time zone.

use std::ops::RangeInclusive;

const MINUTE: i64 = 60_000_000;
const DAY: i64 = 24 * 60 * MINUTE;

/// Microseconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub(crate) i64);

impl Moment {
    pub(crate) fn plus_micros(self, micros: i64) -> Self {
        Self(self.0.saturating_add(micros))
    }

    pub(crate) fn plus_minutes(self, minutes: i32) -> Self {
        self.plus_micros(i64::from(minutes) * MINUTE)
    }

    pub(crate) fn plus_hours(self, hours: i16) -> Self {
        self.plus_minutes(i32::from(hours) * 60)
    }

    pub(crate) fn start_of_minute(self) -> Self {
        self.plus_micros(-self.0.rem_euclid(MINUTE))
    }

    /// Itself, if it is on the minute.
    pub(crate) fn next_whole_minute(self) -> Self {
        self.plus_micros(MINUTE - 1).start_of_minute()
    }
}

/// From `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) start: Moment,
    pub(crate) end: Moment,
}

impl Span {
    pub(crate) fn of_minutes(start: Moment, minutes: i32) -> Self {
        Self { start, end: start.plus_minutes(minutes) }
    }

    pub(crate) fn at(moment: Moment) -> Self {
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
