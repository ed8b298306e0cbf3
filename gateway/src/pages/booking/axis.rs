//! The hours that a timeline shows, and where a moment falls among them.

use boliche_proto::desk::v1::{Day, Hour};
use prost_types::Timestamp;

const NOON: i32 = 12;
const HOURS_TO_MIDNIGHT: usize = 12;
/// The present day is shown for at least this long from the hour before now.
const HOURS_AHEAD: usize = 6;

pub(super) struct Axis {
    pub(super) hours: Vec<Hour>,
    start: i64,
    end: i64,
}

/// In percent of the axis.
#[derive(Debug, PartialEq)]
pub(super) struct Span {
    pub(super) left: f64,
    pub(super) width: f64,
}

fn seconds(time: &Option<Timestamp>) -> i64 {
    time.map_or(0, |time| time.seconds)
}

impl Axis {
    /// From noon, or from the hour before `now`, to midnight; and wider for any of `moments` within the day.
    pub(super) fn new(day: &Day, now: Option<Timestamp>, moments: impl IntoIterator<Item = Timestamp>) -> Self {
        let noon = day.hours.iter().position(|hour| hour.hour == NOON).unwrap_or(0);
        let hour_of = |moment: Timestamp| {
            day.hours.partition_point(|hour| seconds(&hour.start_time) <= moment.seconds).saturating_sub(1)
        };
        let last = noon + HOURS_TO_MIDNIGHT - 1;
        let usual =
            now.map(hour_of).map_or((noon, last), |now| (now.saturating_sub(1), last.max(now + HOURS_AHEAD - 2)));
        let (first, last) = moments.into_iter().map(hour_of).fold(usual, |(a, z), hour| (a.min(hour), z.max(hour)));
        let start_of = |index| seconds(day.hours.get(index).map_or(&day.end_time, |hour: &Hour| &hour.start_time));
        let hours = day.hours.iter().take(last + 1).skip(first).cloned().collect();
        Self { hours, start: start_of(first), end: start_of(last + 1) }
    }

    pub(super) fn place(&self, time: &Option<Timestamp>) -> f64 {
        let share = (seconds(time) - self.start) as f64 / (self.end - self.start).max(1) as f64;
        (share.clamp(0.0, 1.0) * 10_000.0).round() / 100.0
    }

    pub(super) fn span(&self, start: &Option<Timestamp>, end: &Option<Timestamp>) -> Span {
        let left = self.place(start);
        Span { left, width: (self.place(end) - left).max(0.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(hours: i64) -> Timestamp {
        Timestamp { seconds: hours * 3600, nanos: 0 }
    }

    fn axis(numbers: &[i32], now: Option<i64>, moments: &[i64]) -> Axis {
        let hour = |(index, &hour)| Hour { start_time: Some(at(index)), hour, ..Default::default() };
        let hours = Vec::from_iter((0..).zip(numbers).map(hour));
        let day = Day { end_time: Some(at(hours.len().try_into().unwrap())), hours, ..Default::default() };
        Axis::new(&day, now.map(at), moments.iter().map(|&hours| at(hours)))
    }

    fn ends(axis: &Axis) -> (i32, i32) {
        (axis.hours[0].hour, axis.hours.last().unwrap().hour)
    }

    #[test]
    fn it_runs_from_noon_to_midnight_and_widens_within_the_day() {
        let day = Vec::from_iter((5..24).chain(0..5));
        assert_eq!(ends(&axis(&day, None, &[])), (12, 23));
        assert_eq!(ends(&axis(&day, None, &[4, 20])), (9, 1));
        assert_eq!(ends(&axis(&day, None, &[-9, 90])), (5, 4));
        assert_eq!(axis(&day, None, &[]).span(&Some(at(13)), &Some(at(40))), Span { left: 50.0, width: 50.0 });
    }

    #[test]
    fn the_present_day_gives_its_room_to_what_is_ahead() {
        let day = Vec::from_iter((5..24).chain(0..5));
        assert_eq!([0, 10, 17, 23].map(|now| ends(&axis(&day, Some(now), &[]))), [(5, 23), (14, 23), (21, 2), (3, 4)]);
    }

    #[test]
    fn an_hour_that_the_clocks_repeat_has_room_twice() {
        let axis = axis(&Vec::from_iter((5..24).chain([0, 1, 1, 2, 3, 4])), None, &[0, 24]);
        assert_eq!(axis.hours.len(), 25);
        assert_eq!(axis.span(&Some(at(20)), &Some(at(22))), Span { left: 80.0, width: 8.0 });
    }
}
