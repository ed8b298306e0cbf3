//! Sums games by bowler.

use std::collections::HashMap;

use anyhow::ensure;
use boliche_scoring::{Discipline, Game, Statistics};
use unicode_normalization::UnicodeNormalization;

const MAX_BOWLERS: usize = 100_000;

/// One bowler's games of one discipline, since those of two cannot be averaged.
pub(super) struct Bowler {
    /// As it was first spelled.
    pub(super) name: String,
    pub(super) discipline: Discipline,
    /// Those that were finished. The statistics also count the others.
    pub(super) games: u64,
    pins: u64,
    pub(super) high_game: Option<u16>,
    pub(super) statistics: Statistics,
}

impl Bowler {
    /// Rounded down, as bowlers do.
    pub(super) fn average(&self) -> Option<u64> {
        self.pins.checked_div(self.games)
    }
}

/// The bowlers, in order of their first games.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) bowlers: Vec<Bowler>,
    places: HashMap<(String, Discipline), usize>,
}

impl Tally {
    pub(super) fn add(&mut self, name: &str, game: &Game) -> anyhow::Result<()> {
        let (discipline, count) = (game.rules().discipline(), self.bowlers.len());
        let spelling = Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase().nfc().collect();
        let place = *self.places.entry((spelling, discipline)).or_insert(count);
        if place == count {
            ensure!(count < MAX_BOWLERS, "statistics are kept for up to 100,000 bowlers; split the file");
            let (name, statistics) = (name.to_owned(), Statistics::default());
            self.bowlers.push(Bowler { name, discipline, games: 0, pins: 0, high_game: None, statistics });
        }
        if let Some(bowler) = self.bowlers.get_mut(place) {
            let total = game.is_complete().then(|| game.total());
            bowler.games += u64::from(total.is_some());
            bowler.pins += u64::from(total.unwrap_or(0));
            bowler.high_game = bowler.high_game.max(total);
            bowler.statistics += game.statistics();
        }
        Ok(())
    }

    pub(super) fn has_several_disciplines(&self) -> bool {
        self.bowlers.windows(2).any(|pair| matches!(pair, [one, next] if one.discipline != next.discipline))
    }
}
