//! A bowler's trend, as a chart.

use boliche_proto::bowler::v1::{Step, Trend, TrendPoint};
use jiff::civil::Date;

use crate::pages::{
    text::Lang,
    trend::{Score, TrendChart},
};

/// `None` with no games.
pub(super) fn chart(trend: &Trend, lang: Lang) -> Option<TrendChart> {
    let format = match trend.step() {
        Step::Year => "%Y",
        Step::Month => "%m/%Y",
        _ => lang.date_format(),
    };
    let date =
        |point: &TrendPoint| point.date.parse().map(|date: Date| date.strftime(format).to_string()).unwrap_or_default();
    let points = || (0..).zip(&trend.points);
    let dots = points().map(|(step, point)| {
        let title = format!("{}: {} ({})", date(point), point.average, lang.count_games(point.games));
        Score { step, pins: point.average, title }
    });
    let line = points().map(|(step, point)| Score { step, pins: point.running_average, title: String::new() });
    let legend = lang.bowler_trend_key(trend.step().as_str_name());
    TrendChart::new(legend, trend.points.iter().map(date).collect(), dots.collect(), line.collect())
}
