//! Reads one person's entries. No read grows with the number of their games.

use std::{cmp::Reverse, collections::BTreeMap, ops::Bound::Excluded, sync::Arc};

use boliche_journal::{Consumer, Error};
use boliche_proto::bowler::events::v1 as stored;
use boliche_runtime::disciplines;

use super::{DemoEntries, decode, keys};
use crate::rules::{Day, Game, Period, Span, Step, Tally, Trend};

/// More than any run of a span's periods, or any trend, takes.
const MAX_ENTRIES: u16 = 10_000;

/// Where one person's games are.
pub(crate) enum Games {
    /// Their own id, and those that were merged into it.
    Real(Vec<String>),
    Demo(Arc<DemoEntries>),
}

impl Games {
    pub(crate) async fn tally(&self, ledger: &Consumer, discipline: i32, span: Span) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        for (period, numbers) in span.periods() {
            for (_, value) in self.entries(ledger, discipline, keys::sums(period, numbers), MAX_ENTRIES).await? {
                tally.add(decode::<stored::Tally, _>(&value)?);
            }
        }
        Ok(tally)
    }

    /// `tally` is that of the same games.
    pub(crate) async fn trend(
        &self,
        ledger: &Consumer,
        discipline: i32,
        span: Span,
        tally: &Tally,
    ) -> Result<Trend, Error> {
        Ok(match Step::fitting(tally) {
            Step::Game => {
                let games = self.games(ledger, discipline, span, None, MAX_ENTRIES).await?;
                Trend::by_game(games.iter().rev().map(|(_, game)| game))
            }
            Step::Day => {
                let (mut days, all) =
                    (BTreeMap::<Day, Tally>::new(), keys::sums(Period::Day, span.first.0..=span.last.0));
                for (key, value) in self.entries(ledger, discipline, all, MAX_ENTRIES).await? {
                    let day = keys::day_of_sum(&key).unwrap_or_default();
                    days.entry(day).or_default().add(decode::<stored::Tally, _>(&value)?);
                }
                Trend::by_day(&days)
            }
            Step::Month => Trend::by_month(tally),
            Step::Year => Trend::by_year(tally),
        })
    }

    /// The latest first, each with its key, from the one after the key `after`.
    pub(crate) async fn games(
        &self,
        ledger: &Consumer,
        discipline: i32,
        span: Span,
        after: Option<String>,
        limit: u16,
    ) -> Result<Vec<(String, Game)>, Error> {
        let (start, end) = keys::games(span);
        let entries = self.entries(ledger, discipline, (start.max(after.unwrap_or_default()), end), limit).await?;
        entries.into_iter().map(|(key, value)| Ok((key, decode::<stored::Game, _>(&value)?))).collect()
    }

    /// Those that they have bowled, the commonest first.
    pub(crate) async fn disciplines(&self, ledger: &Consumer) -> Result<Vec<i32>, Error> {
        let all = Vec::from_iter(disciplines().map(i32::from));
        let tallies = briefs(ledger, &Vec::from_iter(all.iter().map(|&discipline| (self, discipline)))).await?;
        let mut bowled = Vec::from_iter(tallies.iter().map(Tally::all_games).zip(all).filter(|&(games, _)| games > 0));
        bowled.sort_by_key(|&(games, _)| Reverse(games));
        Ok(bowled.into_iter().map(|(_, discipline)| discipline).collect())
    }

    fn folders(&self, discipline: i32) -> Vec<String> {
        match self {
            Self::Real(ids) => ids.iter().map(|id| keys::folder(id, discipline)).collect(),
            Self::Demo(_) => vec![keys::folder("", discipline)],
        }
    }

    /// The first `limit` of all their folders, by the key within the folder.
    async fn entries(
        &self,
        ledger: &Consumer,
        discipline: i32,
        (after, before): keys::Between,
        limit: u16,
    ) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut all = Vec::new();
        for folder in self.folders(discipline).into_iter().filter(|_| after < before) {
            let (after, before) = (format!("{folder}{after}"), format!("{folder}{before}"));
            let found = match self {
                Self::Real(_) => ledger.entries(&after, &before, limit).await?,
                Self::Demo(demo) => {
                    let found = demo.0.range((Excluded(after), Excluded(before))).take(limit.into());
                    found.map(|(key, value)| (key.clone(), value.clone())).collect()
                }
            };
            all.extend(found.into_iter().map(|(mut key, value)| (key.split_off(folder.len()), value)));
        }
        all.sort();
        all.truncate(limit.into());
        Ok(all)
    }
}

/// The [brief](Tally::brief) of each person in a discipline, in one read.
pub(crate) async fn briefs(ledger: &Consumer, wanted: &[(&Games, i32)]) -> Result<Vec<Tally>, Error> {
    let keys_of =
        |&(games, discipline): &(&Games, i32)| games.folders(discipline).into_iter().map(|folder| folder + keys::BRIEF);
    let real = Vec::from_iter(wanted.iter().filter(|(games, _)| matches!(games, Games::Real(_))).flat_map(keys_of));
    let real = BTreeMap::from_iter(ledger.values(&real).await?);
    let brief = |one: &(&Games, i32)| {
        let values = if let Games::Demo(demo) = one.0 { &demo.0 } else { &real };
        keys_of(one).filter_map(|key| values.get(&key)).map(|value| decode::<stored::Tally, Tally>(value)).collect()
    };
    wanted.iter().map(brief).collect()
}
