//! A bowler's average over time, in a bounded number of points.

use std::collections::BTreeMap;

use super::{Counts, Day, Game, Tally, tally::average};

const MAX_POINTS: usize = 100;
const MAX_SINGLE_GAMES: i32 = 50;
const MAX_MONTHS_BY_DAY: usize = 3;
const MAX_MONTHS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Game,
    Day,
    Month,
    Year,
}

impl Step {
    /// The smallest that keeps the trend of these games short, and cheap to read.
    pub(crate) fn fitting(tally: &Tally) -> Self {
        match tally.games.0.len() {
            _ if tally.all_games() <= MAX_SINGLE_GAMES => Self::Game,
            // With no-tap games, any number of other months may have days to read.
            ..=MAX_MONTHS_BY_DAY if tally.no_tap_games <= MAX_SINGLE_GAMES => Self::Day,
            ..=MAX_MONTHS => Self::Month,
            _ => Self::Year,
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) first_day: Day,
    pub(crate) games: i32,
    pub(crate) average: i32,
    pub(crate) running_average: i32,
}

pub(crate) struct Trend {
    pub(crate) step: Step,
    pub(crate) points: Vec<Point>,
}

impl Trend {
    /// Takes the earliest game first.
    pub(crate) fn by_game<'a>(games: impl Iterator<Item = &'a Game>) -> Self {
        Self::new(Step::Game, games.filter(|game| game.no_tap == 0).map(|game| (game.day, 1, game.score)))
    }

    pub(crate) fn by_day(days: &BTreeMap<Day, Tally>) -> Self {
        Self::new(Step::Day, days.iter().map(|(&day, tally)| (day, tally.games.total(), tally.pins.total())))
    }

    pub(crate) fn by_month(tally: &Tally) -> Self {
        Self::of_months(Step::Month, tally, |month| month)
    }

    pub(crate) fn by_year(tally: &Tally) -> Self {
        Self::of_months(Step::Year, tally, |month| month / 100 * 100 + 1)
    }

    fn of_months(step: Step, tally: &Tally, first_month: impl Fn(i32) -> i32) -> Self {
        let [games, pins] = [&tally.games, &tally.pins].map(|counts| Counts::grouped(counts, &first_month));
        let first_day = |month: i32| Day(month.saturating_mul(100).saturating_add(1));
        Self::new(step, games.0.iter().map(|(&month, &games)| (first_day(month), games, pins.get(month))))
    }

    /// Takes each step's first day, games and pins.
    fn new(step: Step, steps: impl Iterator<Item = (Day, i32, i32)>) -> Self {
        let (mut all_games, mut all_pins) = (0_i32, 0_i32);
        let point = |(first_day, games, pins)| {
            (all_games, all_pins) = (all_games.saturating_add(games), all_pins.saturating_add(pins));
            Point { first_day, games, average: average(pins, games), running_average: average(all_pins, all_games) }
        };
        let mut points = Vec::from_iter(steps.filter(|&(_, games, _)| games > 0).map(point));
        points.drain(..points.len().saturating_sub(MAX_POINTS));
        Self { step, points }
    }
}
