//! The geometry of the report's two charts, which share their hours. Each plot is 480 units wide.

use boliche_proto::desk::v1::{Day, DayReport, HourTotal, LaneUse};

use crate::pages::cash_chart::round_step;

const WIDTH: f64 = 480.0;
/// Of the plot of takings.
const HEIGHT: f64 = 240.0;
/// A quiet day is still drawn with this many hours, so that one bar does not fill the plot.
const FEWEST_HOURS: usize = 8;

pub(super) struct Plot {
    /// From the first hour in which anything happened to the last.
    pub(super) columns: Vec<Column>,
    pub(super) column_width: f64,
    /// Of a lane in the plot of their use.
    pub(super) row_height: usize,
    /// The amount, in cents, and the height of each grid line.
    pub(super) grid: Vec<(i64, f64)>,
}

pub(super) struct Column {
    /// Its place among the day's hours.
    index: usize,
    pub(super) hour: i32,
    pub(super) x: f64,
    pub(super) total: HourTotal,
    pub(super) billed_height: f64,
    pub(super) paid_height: f64,
}

impl Plot {
    pub(super) fn new(day: &Day, report: &DayReport) -> Self {
        let total = |index| report.hours.get(index).copied().unwrap_or_default();
        let bowled = |index| report.lanes.iter().any(|lane| use_of(lane, index) != (0, 0));
        let mut busy = (0..day.hours.len()).filter(|&index| total(index) != HourTotal::default() || bowled(index));
        let first = busy.next().unwrap_or(0);
        let last = busy.next_back().unwrap_or(first);
        let count = (last - first + 1).max(FEWEST_HOURS);
        let first = first.saturating_sub((first + count - last - 1) / 2).min(day.hours.len().saturating_sub(count));

        let most = report.hours.iter().map(|hour| hour.billed_cents.max(hour.paid_cents)).fold(100, i64::max);
        let step = round_step(most / 5);
        let lines = most.saturating_add(step - 1) / step;
        let height = |cents: i64| HEIGHT * cents.max(0) as f64 / (lines as f64 * step as f64);
        let column_width = WIDTH / count as f64;
        let columns = day.hours.iter().enumerate().skip(first).take(count).map(|(index, hour)| Column {
            index,
            hour: hour.hour,
            x: (index - first) as f64 * column_width,
            total: total(index),
            billed_height: height(total(index).billed_cents),
            paid_height: height(total(index).paid_cents),
        });
        let grid = (0..=lines).map(|line| line.saturating_mul(step)).map(|cents| (cents, HEIGHT - height(cents)));
        let row_height = (260 / report.lanes.len().max(1)).clamp(11, 26);
        Self { columns: columns.collect(), column_width, row_height, grid: grid.collect() }
    }
}

impl Column {
    pub(super) fn minutes(&self, lane: &LaneUse) -> i32 {
        use_of(lane, self.index).0
    }

    pub(super) fn frames(&self, lane: &LaneUse) -> i32 {
        use_of(lane, self.index).1
    }
}

/// The minutes and the frames of a lane in one of the day's hours.
pub(super) fn use_of(lane: &LaneUse, index: usize) -> (i32, i32) {
    let at = |list: &[i32]| list.get(index).copied().unwrap_or(0);
    (at(&lane.minutes_by_hour), at(&lane.frames_by_hour))
}

#[cfg(test)]
mod tests {
    use boliche_proto::desk::v1::Hour;

    use super::*;

    /// A day from 00:00, with so much billed in some of its hours and half of it paid.
    fn plot(billed: &[(usize, i64)]) -> Plot {
        let day =
            Day { hours: (0..24).map(|hour| Hour { hour, ..Default::default() }).collect(), ..Default::default() };
        let mut hours = vec![HourTotal::default(); 24];
        for &(hour, billed_cents) in billed {
            hours[hour] = HourTotal { party_count: 1, billed_cents, paid_cents: billed_cents / 2 };
        }
        Plot::new(&day, &DayReport { hours, ..Default::default() })
    }

    fn hours(plot: &Plot) -> (i32, i32) {
        (plot.columns[0].hour, plot.columns.last().unwrap().hour)
    }

    #[test]
    fn takings_are_plotted_against_round_amounts() {
        let plot = plot(&[(10, 40_000), (21, 10_000)]);
        assert_eq!((hours(&plot), plot.column_width), ((10, 21), 40.0));
        assert_eq!(plot.grid, [(0, 240.0), (10_000, 180.0), (20_000, 120.0), (30_000, 60.0), (40_000, 0.0)]);
        let last = &plot.columns[11];
        assert_eq!((last.x, last.billed_height, last.paid_height), (440.0, 60.0, 30.0));
    }

    #[test]
    fn a_quiet_day_has_eight_hours_around_its_takings() {
        assert_eq!([0, 12, 23].map(|hour| hours(&plot(&[(hour, 1)]))), [(0, 7), (9, 16), (16, 23)]);
        assert!(plot(&[(3, i64::MAX)]).grid.iter().all(|(_, y)| y.is_finite()));
        assert!(Plot::new(&Day::default(), &DayReport::default()).columns.is_empty());
    }
}
