//! Moments, as the journal stores them.

use prost_types::Timestamp;

/// Microseconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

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
