//! What any number of games add up to. It is all counts, even the highs, so a game can be taken out without the others.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, btree_map::Entry},
};

use super::{Game, Leave};

/// How many there are of each of some numbered things. None is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Counts(pub(crate) BTreeMap<i32, i32>);

impl Counts {
    pub(crate) fn get(&self, key: i32) -> i32 {
        self.0.get(&key).copied().unwrap_or(0)
    }

    pub(crate) fn total(&self) -> i32 {
        self.0.values().copied().fold(0, i32::saturating_add)
    }

    pub(crate) fn highest(&self) -> i32 {
        self.0.keys().next_back().copied().unwrap_or(0)
    }

    /// The same counts under fewer keys.
    pub(crate) fn grouped(&self, group: impl Fn(i32) -> i32) -> Self {
        let mut groups = Self::default();
        self.0.iter().for_each(|(&key, &count)| groups.add(group(key), count));
        groups
    }

    fn add(&mut self, key: i32, count: i32) {
        let mut sum = match self.0.entry(key) {
            Entry::Occupied(sum) => sum,
            Entry::Vacant(none) => none.insert_entry(0),
        };
        *sum.get_mut() = sum.get().saturating_add(count);
        if *sum.get() == 0 {
            sum.remove();
        }
    }

    fn add_all(&mut self, other: Self) {
        if self.0.is_empty() {
            *self = other;
        } else {
            other.0.into_iter().for_each(|(key, count)| self.add(key, count));
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// By month.
    pub(crate) games: Counts,
    /// By month.
    pub(crate) pins: Counts,
    /// These count in nothing else.
    pub(crate) no_tap_games: i32,
    /// By their place in a game's.
    pub(crate) statistics: Counts,
    pub(crate) scores: Counts,
    pub(crate) series: Counts,
    pub(crate) leaves: Counts,
    pub(crate) converted: Counts,
}

impl Tally {
    /// A game and the series that it ends, `times` over: 1 adds it to another tally, and -1 takes it out.
    pub(crate) fn of(game: &Game, series: Option<i32>, times: i32) -> Self {
        let mut tally = Self::default();
        if game.no_tap != 0 {
            return Self { no_tap_games: times, ..tally };
        }
        tally.games.add(game.day.month(), times);
        tally.pins.add(game.day.month(), game.score.saturating_mul(times));
        tally.scores.add(game.score, times);
        series.into_iter().for_each(|series| tally.series.add(series, times));
        (0..).zip(&game.statistics).for_each(|(place, count)| tally.statistics.add(place, count.saturating_mul(times)));
        game.leaves.iter().for_each(|leave| tally.leaves.add(leave.0, times));
        game.converted.iter().for_each(|leave| tally.converted.add(leave.0, times));
        tally
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.games.add_all(other.games);
        self.pins.add_all(other.pins);
        self.no_tap_games = self.no_tap_games.saturating_add(other.no_tap_games);
        self.statistics.add_all(other.statistics);
        self.scores.add_all(other.scores);
        self.series.add_all(other.series);
        self.leaves.add_all(other.leaves);
        self.converted.add_all(other.converted);
    }

    /// Only the numbers of games and the pins, which stay a few bytes however many games there are.
    pub(crate) fn brief(&self) -> Self {
        let (games, pins) = (self.games.grouped(|_| 0), self.pins.grouped(|_| 0));
        Self { games, pins, no_tap_games: self.no_tap_games, ..Self::default() }
    }

    pub(crate) fn average(&self) -> i32 {
        average(self.pins.total(), self.games.total())
    }

    /// With no-tap games.
    pub(crate) fn all_games(&self) -> i32 {
        self.games.total().saturating_add(self.no_tap_games)
    }

    /// Up to `most` leaves, the commonest first, each with its chances and its spares.
    pub(crate) fn commonest_leaves(&self, most: usize) -> impl Iterator<Item = (Leave, i32, i32)> {
        let mut leaves = Vec::from_iter(self.leaves.0.iter().map(|(&leave, &chances)| (Reverse(chances), leave)));
        if most < leaves.len() {
            leaves.select_nth_unstable(most);
            leaves.truncate(most);
        }
        leaves.sort_unstable();
        leaves.into_iter().map(|(Reverse(chances), leave)| (Leave(leave), chances, self.converted.get(leave)))
    }
}

impl FromIterator<Self> for Tally {
    fn from_iter<I: IntoIterator<Item = Self>>(tallies: I) -> Self {
        let mut sum = Self::default();
        tallies.into_iter().for_each(|tally| sum.add(tally));
        sum
    }
}

/// Rounded down, as bowlers do; 0 with no games.
pub(super) fn average(pins: i32, games: i32) -> i32 {
    pins.checked_div(games).unwrap_or(0)
}
