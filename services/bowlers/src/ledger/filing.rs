//! The entries that change when a player's games do.

use std::collections::BTreeMap;

use boliche_proto::bowler::events::v1 as stored;
use prost::Message;

use super::keys;
use crate::rules::{Game, Outing, Tally};

#[derive(Default)]
pub(super) struct Filing {
    /// What to add to each sum.
    pub(super) sums: BTreeMap<String, Tally>,
    /// `None` takes a game out.
    games: BTreeMap<String, Option<Game>>,
}

impl Filing {
    pub(super) fn change(&mut self, before: &Outing, after: &Outing) {
        for (game, series) in before.without(after) {
            self.count(game, &Tally::of(game, series, -1), None);
        }
        for (game, series) in after.without(before) {
            self.count(game, &Tally::of(game, series, 1), Some(game.clone()));
        }
    }

    fn count(&mut self, game: &Game, tally: &Tally, listed: Option<Game>) {
        let folder = keys::folder(&game.bowler_id, game.discipline);
        let periods = game.day.periods().map(|(period, number)| (keys::sum(period, number), tally.clone()));
        for (key, tally) in periods.into_iter().chain([(keys::BRIEF.to_owned(), tally.brief())]) {
            self.sums.entry(format!("{folder}{key}")).or_default().add(tally);
        }
        self.games.insert(folder + &keys::game(game), listed);
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (String, Option<Vec<u8>>)> {
        let sum = |tally: Tally| (tally != Tally::default()).then(|| stored::Tally::from(tally).encode_to_vec());
        let game = |game: Game| stored::Game::from(game).encode_to_vec();
        let sums = self.sums.into_iter().map(move |(key, tally)| (key, sum(tally)));
        sums.chain(self.games.into_iter().map(move |(key, listed)| (key, listed.map(game))))
    }
}

/// The entries of a simulated bowler, under an empty id. They are made from the bowler's own record, and never stored.
pub(crate) struct DemoEntries(pub(super) BTreeMap<String, Vec<u8>>);

impl DemoEntries {
    /// The games of each day are one outing.
    pub(crate) fn of(games: impl Iterator<Item = Game>) -> Self {
        let (mut days, mut filing) = (BTreeMap::<_, Outing>::new(), Filing::default());
        for game in games {
            days.entry(game.day).or_default().0.insert(game.number, game);
        }
        days.values().for_each(|outing| filing.change(&Outing::default(), outing));
        Self(filing.entries().filter_map(|(key, value)| Some((key, value?))).collect())
    }
}
