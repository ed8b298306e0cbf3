//! Scores over time, as dots, and their average, as a line, in a plot of 600 by 220 units.

use boliche_runtime::count;

const WIDTH: i32 = 600;
const HEIGHT: i32 = 220;
const MOST_RULES: i32 = 5;
/// As many as fit under the plot on a phone, with the gaps.
const LABEL_CHARS: usize = 55;

/// A score at one of the steps, which count from 0.
pub(super) struct Score {
    pub(super) step: i32,
    pub(super) pins: i32,
    /// Shown on pointing at it. A point of the line that has none gets no mark.
    pub(super) title: String,
}

pub(super) struct Dot {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) title: String,
}

pub(super) struct TrendChart {
    pub(super) legend: String,
    pub(super) dots: Vec<Dot>,
    pub(super) line: Vec<Dot>,
    /// The score and the height of each grid line.
    pub(super) rules: Vec<(i32, i32)>,
    /// Those that fit, each with its place.
    pub(super) labels: Vec<(String, i32)>,
}

impl TrendChart {
    /// Takes a label for each step. `None` with no scores.
    pub(super) fn new(legend: String, labels: Vec<String>, dots: Vec<Score>, line: Vec<Score>) -> Option<Self> {
        let scores = || dots.iter().chain(&line).map(|score| score.pins);
        let (least, most, steps) = (scores().min()?, scores().max()?, count(labels.len()));
        let gap = [5, 10, 20, 50].into_iter().find(|gap| most / gap - least / gap < MOST_RULES).unwrap_or(100);
        let (bottom, top) = (least / gap, most / gap + 1);
        let x = |step: i32| WIDTH * (2 * step + 1) / (2 * steps);
        let y = |pins: i32| HEIGHT * (top * gap - pins) / ((top - bottom) * gap);
        let dot = |Score { step, pins, title }| Dot { x: x(step), y: y(pins), title };
        let longest = labels.iter().map(|label| label.chars().count()).max()?;
        let every = (labels.len() * (longest + 1)).div_ceil(LABEL_CHARS);
        Some(Self {
            legend,
            dots: dots.into_iter().map(dot).collect(),
            line: line.into_iter().map(dot).collect(),
            rules: (bottom..=top).map(|rule| (rule * gap, y(rule * gap))).collect(),
            labels: labels.into_iter().zip((0..).map(x)).skip(every / 2).step_by(every).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(labels: Vec<String>, dots: &[i32], line: &[i32]) -> Option<TrendChart> {
        let scores =
            |all: &[i32]| (0..).zip(all).map(|(step, &pins)| Score { step, pins, title: String::new() }).collect();
        TrendChart::new(String::new(), labels, scores(dots), scores(line))
    }

    #[test]
    fn points_are_spread_evenly_between_round_scores() {
        let chart = chart(vec!["1".into(), "2".into()], &[140, 170], &[140, 155]).unwrap();
        let places = |dots: &[Dot]| Vec::from_iter(dots.iter().map(|dot| (dot.x, dot.y)));
        assert_eq!([places(&chart.dots), places(&chart.line)], [[(150, 220), (450, 55)], [(150, 220), (450, 137)]]);
        assert_eq!(chart.rules, [(140, 220), (150, 165), (160, 110), (170, 55), (180, 0)]);
    }

    #[test]
    fn long_labels_are_thinned_more_and_no_scores_make_no_chart() {
        let shown = |label: &str| chart(vec![label.into(); 30], &[100], &[]).unwrap().labels.len();
        assert_eq!(["30", "31/12/2030"].map(shown), [15, 5]);
        assert!(chart(vec!["1".into()], &[], &[]).is_none());
    }
}
