//! Moments, as the journal stores them.

use prost_types::Timestamp;

/// Microseconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    /// How long a minute is.
    pub const MINUTE_MICROS: i64 = 60_000_000;

    /// Later, or with a negative number earlier. It stops at the ends of the range.
    pub fn plus_micros(self, micros: i64) -> Self {
        Self(self.0.saturating_add(micros))
    }

    /// The same in minutes.
    pub fn plus_minutes(self, minutes: i32) -> Self {
        self.plus_micros(i64::from(minutes) * Self::MINUTE_MICROS)
    }

    /// The same in hours.
    pub fn plus_hours(self, hours: i16) -> Self {
        self.plus_minutes(i32::from(hours) * 60)
    }

    /// Rounded down to the minute.
    pub fn start_of_minute(self) -> Self {
        self.plus_micros(-self.0.rem_euclid(Self::MINUTE_MICROS))
    }

    /// Rounded up to the minute.
    pub fn next_whole_minute(self) -> Self {
        self.plus_micros(Self::MINUTE_MICROS - 1).start_of_minute()
    }
}

impl From<Timestamp> for Time {
    fn from(time: Timestamp) -> Self {
        Self(time.seconds.saturating_mul(1_000_000).saturating_add((time.nanos / 1_000).into()))
    }
}

impl From<Time> for Timestamp {
    fn from(Time(micros): Time) -> Self {
        let nanos = i32::try_from(micros.rem_euclid(1_000_000) * 1_000).unwrap_or_default();
        Self { seconds: micros.div_euclid(1_000_000), nanos }
    }
}
