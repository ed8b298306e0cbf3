//! The best games, series and averages of a week and of the season.

use std::cmp::Reverse;

use super::{BowlerResult, LineResult, MatchResult, Season, averages::Tally};

const LISTED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HighKind {
    TeamGame,
    TeamSeries,
    TeamHandicapGame,
    TeamHandicapSeries,
    BowlerGame,
    BowlerSeries,
    BowlerHandicapGame,
    BowlerHandicapSeries,
    Average,
    MostImproved,
}

/// In the order of their declaration.
const KINDS: [HighKind; 10] = {
    use HighKind::*;
    [
        TeamGame,
        TeamSeries,
        TeamHandicapGame,
        TeamHandicapSeries,
        BowlerGame,
        BowlerSeries,
        BowlerHandicapGame,
        BowlerHandicapSeries,
        Average,
        MostImproved,
    ]
};

#[derive(Debug, PartialEq)]
pub(crate) struct HighList<'a> {
    pub(crate) kind: HighKind,
    pub(crate) highs: Vec<High<'a>>,
}

/// Of a team or of a bowler, as its kind says.
#[derive(Debug, PartialEq)]
pub(crate) struct High<'a> {
    pub(crate) team: i32,
    pub(crate) bowler: &'a str,
    pub(crate) score: i32,
    /// 0 for what belongs to no one week.
    pub(crate) week: i32,
}

pub(super) struct Highs<'a> {
    season: &'a Season,
    sheet_week: i32,
    of_week: Bests,
    of_season: Bests,
    /// The average that each bowler's improvement is measured from.
    baselines: Vec<Option<i32>>,
}

/// For each kind, the best score and its week of each team or bowler, by their index in the season.
#[derive(Default)]
struct Bests([Vec<Option<(i32, i32)>>; KINDS.len()]);

impl<'a> Highs<'a> {
    pub(super) fn new(season: &'a Season, sheet_week: i32) -> Self {
        let baselines = season.bowlers.iter().map(|bowler| bowler.entering_average).collect();
        Self { season, sheet_week, of_week: Bests::default(), of_season: Bests::default(), baselines }
    }

    /// Matches must come in order of week.
    pub(super) fn add(&mut self, result: &MatchResult) {
        use HighKind::*;
        let week = result.week.number;
        for side in &result.sides {
            if let Ok(team) = self.season.teams.binary_search_by_key(&side.team, |team| team.number) {
                self.offer_games([TeamGame, TeamSeries], team, week, side.scratch_totals.iter().copied());
                self.offer_games([TeamHandicapGame, TeamHandicapSeries], team, week, side.totals());
            }
            for line in &side.lines {
                if let Some(bowler) = line.bowler {
                    self.add_line(line, bowler, week);
                }
            }
        }
    }

    fn add_line(&mut self, result: &LineResult, bowler: usize, week: i32) {
        use HighKind::*;
        self.offer_games([BowlerGame, BowlerSeries], bowler, week, result.line.bowled());
        if result.earlier.games >= self.season.rules.entering_games {
            let games = result.line.bowled().map(|pins| pins + result.handicap);
            self.offer_games([BowlerHandicapGame, BowlerHandicapSeries], bowler, week, games);
            if let Some(baseline @ None) = self.baselines.get_mut(bowler) {
                *baseline = result.earlier.average();
            }
        }
        if let Some(average) = Tally::of(result.line).average().filter(|_| week == self.sheet_week) {
            self.of_week.offer(Average, bowler, average, week);
            self.of_week.offer(MostImproved, bowler, average - result.average, week);
        }
    }

    /// A series counts only if all of its games do.
    fn offer_games(&mut self, [game, series]: [HighKind; 2], who: usize, week: i32, games: impl Iterator<Item = i32>) {
        let (count, best, sum) =
            games.fold((0, None, 0), |(n, best, sum), pins| (n + 1, best.max(Some(pins)), sum + pins));
        for (kind, score) in [(game, best), (series, Some(sum).filter(|_| count == self.season.rules.games))] {
            let Some(score) = score else { continue };
            self.of_season.offer(kind, who, score, week);
            if week == self.sheet_week {
                self.of_week.offer(kind, who, score, week);
            }
        }
    }

    /// A bowler's high game and high series.
    pub(super) fn of_bowler(&self, index: usize) -> (Option<i32>, Option<i32>) {
        let best = |kind| Some(self.of_season.0.get(kind as usize)?.get(index)?.as_ref()?.0);
        (best(HighKind::BowlerGame), best(HighKind::BowlerSeries))
    }

    /// Those of the week, and those of the season.
    pub(super) fn lists(mut self, bowlers: &[BowlerResult]) -> (Vec<HighList<'a>>, Vec<HighList<'a>>) {
        for (index, (result, baseline)) in bowlers.iter().zip(self.baselines).enumerate() {
            let Some(average) = result.tally.average() else { continue };
            self.of_season.offer(HighKind::Average, index, average, 0);
            if let Some(baseline) = baseline {
                self.of_season.offer(HighKind::MostImproved, index, average - baseline, 0);
            }
        }
        (self.of_week.lists(self.season), self.of_season.lists(self.season))
    }
}

impl Bests {
    fn offer(&mut self, kind: HighKind, who: usize, score: i32, week: i32) {
        let Some(bests) = self.0.get_mut(kind as usize) else { return };
        bests.resize(bests.len().max(who + 1), None);
        if let Some(best) = bests.get_mut(who).filter(|best| best.is_none_or(|(known, _)| score > known)) {
            *best = Some((score, week));
        }
    }

    fn lists(self, season: &Season) -> Vec<HighList<'_>> {
        let list = |(kind, bests): (HighKind, Vec<Option<(i32, i32)>>)| {
            let high = |(who, best): (usize, Option<(i32, i32)>)| {
                let (score, week) = best.filter(|&(score, _)| kind != HighKind::MostImproved || score > 0)?;
                Some(match kind {
                    _ if kind < HighKind::BowlerGame => {
                        High { team: season.teams.get(who)?.number, bowler: "", score, week }
                    }
                    _ => High { team: 0, bowler: &season.bowlers.get(who)?.key, score, week },
                })
            };
            let mut highs = Vec::from_iter(bests.into_iter().enumerate().filter_map(high));
            highs.sort_by_key(|high| (Reverse(high.score), high.week));
            highs.truncate(LISTED);
            HighList { kind, highs }
        };
        KINDS.into_iter().zip(self.0).map(list).filter(|list| !list.highs.is_empty()).collect()
    }
}
