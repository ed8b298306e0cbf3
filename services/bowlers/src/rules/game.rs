//! Finished games, and the series that they make.

use std::collections::BTreeMap;

use boliche_journal::Time;

use super::Day;

const SERIES_GAMES: i32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Game {
    pub(crate) bowler_id: String,
    pub(crate) session_id: String,
    pub(crate) player_id: String,
    pub(crate) number: i32,
    pub(crate) discipline: i32,
    pub(crate) day: Day,
    pub(crate) finished: Time,
    pub(crate) score: i32,
    pub(crate) no_tap: i32,
    /// The scoring service's figures, which are only ever added up here.
    pub(crate) statistics: Vec<i32>,
    pub(crate) leaves: Vec<Leave>,
    /// Those of the leaves that became spares.
    pub(crate) converted: Vec<Leave>,
}

/// The pins that a first ball left. Bit `n` is pin `n`, and bit 0 marks a split.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leave(pub(crate) i32);

impl Leave {
    pub(crate) fn new(standing: &[i32], split: bool) -> Self {
        let pins = (1..=10).filter(|pin| standing.contains(pin));
        Self(pins.fold(split.into(), |bits, pin| bits | 1 << pin))
    }

    pub(crate) fn standing(self) -> Vec<i32> {
        (1..=10).filter(|pin| self.0 & 1 << pin != 0).collect()
    }

    pub(crate) fn is_split(self) -> bool {
        self.0 & 1 != 0
    }
}

/// The games of one player of one session that are some bowler's, by number.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outing(pub(crate) BTreeMap<i32, Game>);

impl Outing {
    /// The games that `other` lacks, or has in another form or series, each with the series that it ends.
    pub(crate) fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Game, Option<i32>)> {
        let all = self.0.values().map(|game| (game, self.series(game)));
        all.filter(|&(game, series)| other.0.get(&game.number) != Some(game) || other.series(game) != series)
    }

    fn series(&self, last: &Game) -> Option<i32> {
        let counts = |game: &&Game| game.no_tap == 0 && game.bowler_id == last.bowler_id;
        let games = (0..SERIES_GAMES).map(|back| self.0.get(&last.number.saturating_sub(back)).filter(counts));
        games.map(|game| Some(game?.score)).sum()
    }
}

impl FromIterator<Game> for Outing {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        Self(games.into_iter().map(|game| (game.number, game)).collect())
    }
}
