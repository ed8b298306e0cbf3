//! A match on the lanes. The league keeps what the lanes last said beside its own match, so any difference between the
//! two is the secretary's, and stays when the lanes next speak.

mod merge;
mod sheet;
mod start;

use std::{collections::BTreeSet, sync::Arc};

pub(crate) use self::{
    sheet::{Sheet, SheetPlayer, SheetSide},
    start::{PlayerTerms, SideTerms},
};
use super::{Error, League, Match, OPEN, Score, Season, Side};

/// Names a match by what no change of lanes alters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NightKey {
    pub(crate) week: i32,
    /// The lower number of its teams.
    pub(crate) team: i32,
}

/// What the lanes last said of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Night {
    pub(crate) session_id: String,
    pub(crate) first_session_id: String,
    pub(crate) sequence: i64,
    /// The odd one of the pair that it got.
    pub(crate) lane: i32,
    pub(crate) closed: bool,
    /// Those that bowl.
    pub(crate) sides: Vec<Side>,
}

/// A game in which the secretary's score stands in place of the lanes'.
#[derive(Debug, PartialEq)]
pub(crate) struct Override {
    pub(crate) team: i32,
    pub(crate) bowler: String,
    pub(crate) game: i32,
    pub(crate) on_lanes: Option<Score>,
}

impl NightKey {
    pub(crate) fn of(week: i32, entered: &Match) -> Self {
        Self { week, team: entered.sides.iter().map(|side| side.team).min().unwrap_or(OPEN) }
    }
}

impl Night {
    pub(crate) fn has_games(&self) -> bool {
        self.sides.iter().any(Side::has_games)
    }

    /// Its sides without their games.
    fn line_ups(&self) -> Vec<Side> {
        let mut sides = self.sides.clone();
        sides.iter_mut().flat_map(|side| &mut side.lines).for_each(|line| line.games.clear());
        sides
    }

    pub(crate) fn overrides(&self, entered: &Match, games: usize) -> Vec<Override> {
        let both = self.sides.iter().filter_map(|said| Some((said, side_of(&entered.sides, said.team)?)));
        both.filter(|(said, typed)| said.lines != typed.lines).flat_map(|it| merge::overrides(it, games)).collect()
    }
}

fn side_of(sides: &[Side], team: i32) -> Option<&Side> {
    sides.iter().find(|side| side.team == team)
}

impl League {
    /// Refuses a change from `before` that would leave a match on the lanes with nowhere to put its games.
    pub(crate) fn check_nights(&self, before: &Self) -> Result<(), Error> {
        let shape = |season: &Season, NightKey { week, team }| {
            let found = season.week(week)?.matches.iter().find(|each| side_of(&each.sides, team).is_some())?;
            let (teams, rules) = (BTreeSet::from_iter(found.sides.iter().map(|side| side.team)), &season.rules);
            Some((teams, found.postponed, found.date, rules.team_size, rules.games, rules.discipline))
        };
        let moved =
            before.season.open_nights().find(|&(key, _)| shape(&self.season, key) != shape(&before.season, key));
        let put_away = self.season.open_nights().find(|_| self.archived && !self.demo);
        moved.or(put_away).map_or(Ok(()), |(key, _)| Err(Error::OnTheLanes(key.week)))
    }
}

impl Season {
    /// The matches that are on the lanes.
    pub(crate) fn open_nights(&self) -> impl Iterator<Item = (NightKey, &Night)> {
        self.nights.iter().filter(|(_, night)| !night.closed).map(|(&key, night)| (key, night.as_ref()))
    }

    /// Takes in what the lanes say. A sheet that is not newer than the last one changes nothing.
    pub(crate) fn take_sheet(&mut self, key: NightKey, sheet: &Sheet) -> Result<(), Error> {
        let (known, entered) = (self.nights.get(&key).cloned(), self.match_of(key)?);
        let is_same = |known: &Arc<Night>| known.first_session_id == sheet.first_session_id;
        let is_outdone = |known: &Arc<Night>| match is_same(known) {
            true => known.sequence >= sheet.sequence,
            // A match is started again only while it has no games from before. Ids grow with time.
            false => known.first_session_id > sheet.first_session_id || (known.has_games() && entered.has_games()),
        };
        if known.as_ref().is_some_and(is_outdone) {
            return Ok(());
        }
        let (sides, newcomers) = self.read_sheet(sheet);
        let (session_id, first_session_id) = (sheet.session_id.clone(), sheet.first_session_id.clone());
        let Sheet { sequence, lane, closed, .. } = *sheet;
        let night = Night { session_id, first_session_id, sequence, lane, closed, sides };
        if known.as_ref().is_some_and(|known| Night { sequence, ..Night::clone(known) } == night) {
            return Ok(());
        }
        let known = known.filter(|known| is_same(known) || !known.has_games());
        let said = known.map_or_else(|| entered.sides.iter().map(merge::as_started).collect(), |it| it.sides.clone());
        let merged = self.merged(entered, &said, &night.sides);
        let lines = || merged.sides.iter().flat_map(|side| &side.lines);
        for newcomer in newcomers.into_iter().filter(|it| lines().any(|line| line.bowler == it.key)) {
            self.set_bowler(newcomer)?;
        }
        self.nights.insert(key, Arc::new(night));
        self.record_match(key.week, merged)
    }

    /// Records what the secretary typed. A blank is the lanes' game, which may have come in meanwhile, unless a match
    /// that is over is cleared whole.
    pub(crate) fn type_match(&mut self, week: i32, mut entered: Match) -> Result<(), Error> {
        self.record_match(week, entered.clone())?;
        if let Some(night) =
            self.nights.get(&NightKey::of(week, &entered)).filter(|night| !night.closed || entered.has_games())
        {
            entered = self.merged(entered, &night.line_ups(), &night.sides);
            self.record_match(week, entered)?;
        }
        Ok(())
    }

    /// For a session that the lanes can no longer tell of.
    pub(crate) fn close_night(&mut self, key: NightKey) {
        self.nights.entry(key).and_modify(|night| Arc::make_mut(night).closed = true);
    }

    /// Takes out every game that the lanes gave, and leaves what was typed.
    pub(crate) fn forget_lanes(&mut self) {
        for (key, night) in self.nights.clone() {
            let sides = night.line_ups();
            // A match that has since been taken off the schedule has nothing to give back.
            let merged = self.match_of(key).map(|entered| self.merged(entered, &night.sides, &sides));
            merged.and_then(|merged| self.record_match(key.week, merged)).ok();
            self.nights.insert(key, Arc::new(Night { sides, lane: night.lane, closed: true, ..Night::default() }));
        }
    }

    /// With the teams that the standings now give its open sides.
    fn match_of(&self, NightKey { week, team }: NightKey) -> Result<Match, Error> {
        let has_team = |each: &&Match| side_of(&each.sides, team).is_some();
        let found = match self.week(week).ok_or(Error::NoSuchWeek(week))?.matches.iter().find(has_team) {
            Some(entered) if side_of(&entered.sides, OPEN).is_none() => Some(entered.clone()),
            _ => self.pairings(week).iter().find(has_team).cloned(),
        };
        found.ok_or(Error::NoSuchTeam(team))
    }

    /// A week's matches, in which no side is open.
    pub(crate) fn pairings(&self, week: i32) -> Vec<Match> {
        let results = self.results(Some(week)).matches.into_iter().filter(|result| result.week.number == week);
        let pairings = results.map(|result| {
            let sides = result.sides.iter().map(|side| Side { team: side.team, ..side.entered.clone() });
            Match { sides: sides.filter(|side| side.team != OPEN).collect(), ..result.entered.clone() }
        });
        pairings.collect()
    }

    fn merged(&self, mut entered: Match, said: &[Side], says: &[Side]) -> Match {
        for typed in &mut entered.sides {
            if let Some(says) = side_of(says, typed.team) {
                let said = side_of(said, typed.team).cloned().unwrap_or_else(|| merge::as_started(typed));
                typed.lines = merge::lines(&said, says, typed, self.rules.game_count());
            }
        }
        entered
    }
}
