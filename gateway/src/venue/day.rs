//! "The day", from midnight to midnight in the venue's time zone.

use std::time::Duration;

use jiff::{Timestamp, tz::TimeZone};

#[derive(Clone, Copy)]
pub(super) struct Day {
    start: Timestamp,
    /// How much of it was left at the moment asked about.
    pub(super) left: Duration,
}

impl Day {
    pub(super) fn around(moment: Timestamp, zone: &TimeZone) -> Option<Self> {
        let zoned = moment.to_zoned_datetime(zone.clone());
        let (start, end) = (zoned.start_of_day().ok()?, zoned.tomorrow().ok()?.start_of_day().ok()?);
        Some(Self { start: start.timestamp(), left: moment.duration_until(end.timestamp()).unsigned_abs() })
    }

    pub(super) fn start(self) -> prost_types::Timestamp {
        prost_types::Timestamp { seconds: self.start.as_second(), nanos: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(moment: &str, zone: &str) -> (String, u64) {
        let day = Day::around(moment.parse().unwrap(), &TimeZone::get(zone).unwrap()).unwrap();
        (day.start.to_string(), day.left.as_secs() / 60)
    }

    #[test]
    fn a_late_evening_belongs_to_the_venues_own_day() {
        assert_eq!(day("2026-06-02T02:30:00Z", "America/Sao_Paulo"), ("2026-06-01T03:00:00Z".into(), 30));
    }

    #[test]
    fn a_day_on_which_the_clocks_change_is_short() {
        assert_eq!(day("2026-03-29T00:00:00Z", "Europe/Lisbon"), ("2026-03-29T00:00:00Z".into(), 23 * 60));
    }
}
