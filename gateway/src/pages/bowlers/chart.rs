//! Places a bowler's trend in a plot of 600 by 220 units.

use boliche_proto::bowler::v1::{Step, Trend, TrendPoint};
use jiff::civil::Date;

use crate::pages::text::Lang;

const WIDTH: i32 = 600;
const HEIGHT: i32 = 220;
const MOST_LABELS: usize = 5;
const MOST_RULES: i32 = 5;

pub(super) struct Chart {
    pub(super) step: Step,
    pub(super) dots: Vec<Dot>,
    /// The score and the height of each grid line.
    pub(super) rules: Vec<(i32, i32)>,
}

pub(super) struct Dot {
    pub(super) point: TrendPoint,
    pub(super) date: String,
    /// Its date is written under the plot.
    pub(super) labelled: bool,
    pub(super) x: i32,
    pub(super) y: i32,
    /// The height of the running average.
    pub(super) line_y: i32,
}

impl Chart {
    /// `None` with no games.
    pub(super) fn new(trend: &Trend, lang: Lang) -> Option<Self> {
        let scores = || trend.points.iter().flat_map(|point| [point.average, point.running_average]);
        let (least, most, count) = (scores().min()?, scores().max()?, i32::try_from(trend.points.len()).ok()?);
        let gap = [5, 10, 20, 50].into_iter().find(|gap| most / gap - least / gap < MOST_RULES).unwrap_or(100);
        let (bottom, top) = (least / gap, most / gap + 1);
        let y = |score: i32| HEIGHT * (top * gap - score) / ((top - bottom) * gap);
        let format = match trend.step() {
            Step::Year => "%Y",
            Step::Month => "%m/%Y",
            _ => lang.date_format(),
        };
        let every = trend.points.len().div_ceil(MOST_LABELS);
        let dot = |(place, (index, point)): (i32, (usize, &TrendPoint))| Dot {
            point: point.clone(),
            date: point.date.parse().map(|date: Date| date.strftime(format).to_string()).unwrap_or_default(),
            labelled: index % every == every / 2,
            x: WIDTH * (2 * place + 1) / (2 * count),
            y: y(point.average),
            line_y: y(point.running_average),
        };
        Some(Self {
            step: trend.step(),
            dots: (0..).zip(trend.points.iter().enumerate()).map(dot).collect(),
            rules: (bottom..=top).map(|rule| (rule * gap, y(rule * gap))).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_spread_evenly_between_round_scores() {
        let point =
            |date: &str, average, running_average| TrendPoint { date: date.into(), games: 3, average, running_average };
        let points = vec![point("2030-01-01", 140, 140), point("2030-03-01", 170, 155)];
        let chart = Chart::new(&Trend { step: Step::Month.into(), points }, Lang::English).unwrap();
        let dots = Vec::from_iter(chart.dots.iter().map(|dot| (dot.date.as_str(), dot.x, dot.y, dot.line_y)));
        assert_eq!(dots, [("01/2030", 150, 220, 220), ("03/2030", 450, 55, 137)]);
        assert_eq!(chart.rules, [(140, 220), (150, 165), (160, 110), (170, 55), (180, 0)]);
        assert!(Chart::new(&Trend::default(), Lang::English).is_none());
    }
}
