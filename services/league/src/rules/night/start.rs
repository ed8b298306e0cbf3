//! What the lanes are told: who bowls, and with which figures.

use super::{
    NightKey, Sheet, merge,
    merge::{counterpart, places},
    side_of,
};
use crate::rules::{Error, Line, LineResult, Match, MatchResult, Results, Score, Season, Side, SideResult};

const MAX_ON_A_SIDE: i32 = 6;

/// What the lanes need to know of one bowler.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayerTerms {
    /// Their id on the lanes, once they have one.
    pub(crate) player_id: String,
    /// Empty for a vacancy.
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) bowler_id: String,
    pub(crate) typed_average: Option<i32>,
    pub(crate) handicap: i32,
    pub(crate) absent_score: i32,
    /// Their first game is down as absent.
    pub(crate) absent: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SideTerms {
    pub(crate) team: i32,
    pub(crate) forfeit: bool,
    /// For each game, beside those of its bowlers.
    pub(crate) handicaps: Vec<i32>,
    pub(crate) bowlers: Vec<PlayerTerms>,
}

impl Season {
    /// The sides of one of a week's [`pairings`](Self::pairings), as it starts. One that has bowled beforehand, or
    /// forfeits with no line-up, has no bowlers.
    pub(crate) fn line_ups(&self, week: i32, mut entered: Match) -> Result<Vec<SideTerms>, Error> {
        if self.rules.team_size > MAX_ON_A_SIDE {
            return Err(Error::TooLargeForLanes(self.rules.team_size));
        }
        let (key, mut bowling) = (NightKey::of(week, &entered), Vec::new());
        for side in &mut entered.sides {
            let places = places(side, self.rules.game_count());
            let is_whole = places.len() == self.rules.places() && places.iter().flatten().all(|it| it.score.is_some());
            match merge::as_started(side) == *side {
                false if is_whole => {}
                false => return Err(Error::AlreadyEntered(week)),
                true if side.forfeit && side.lines.is_empty() => {}
                true => {
                    self.fill_from_roster(side);
                    bowling.push(side.team);
                }
            }
        }
        if bowling.is_empty() {
            return Err(if entered.has_games() { Error::AlreadyEntered(week) } else { Error::NobodyToBowl });
        }
        let mut season = self.clone();
        season.record_match(week, entered)?;
        let results = season.results(Some(week));
        let side = |side: &SideResult| {
            let starters = side.in_game(0).filter(|_| bowling.contains(&side.team));
            self.side_terms(side, starters.map(|(line, _)| self.terms(line, "")).collect())
        };
        Ok(results.of_night(key).into_iter().flat_map(|result| &result.sides).map(side).collect())
    }

    /// What a match that is under way should have now. `None` if the sheet has news that the league has yet to take in.
    pub(crate) fn present_terms(&self, results: &Results, key: NightKey, sheet: &Sheet) -> Option<Vec<SideTerms>> {
        let (night, result, games) = (self.nights.get(&key)?, results.of_night(key)?, self.rules.game_count());
        if self.read_sheet(sheet).0 != night.sides {
            return None;
        }
        let sides = sheet.sides.iter().map(|on_lanes| {
            let side = result.sides.iter().find(|side| side.team == on_lanes.team)?;
            let said = side_of(&night.sides, side.team).map(|said| places(said, games)).unwrap_or_default();
            let (typed, mut bowlers) = (places(side.entered, games), Vec::<PlayerTerms>::new());
            for (index, cells) in on_lanes.places.iter().enumerate().take(said.len()) {
                for (game, (player, _)) in cells.iter().enumerate() {
                    let line = counterpart(&said, index, &typed).and_then(|place| side.at(place, game));
                    let is_new = bowlers.iter().all(|known| known.player_id != player.id);
                    // A vacancy on the lanes has no name, and nobody else can do without one.
                    let line = line.filter(|(it, _)| is_new && it.line.bowler.is_empty() == player.name.is_empty());
                    bowlers.extend(line.map(|(line, _)| self.terms(line, &player.id)));
                }
            }
            Some(self.side_terms(side, bowlers))
        });
        sides.collect()
    }

    fn fill_from_roster(&self, side: &mut Side) {
        let spare = self.roster(side.team).into_iter().filter(|it| side.lines.iter().all(|line| line.bowler != it.key));
        let lines = spare.map(|bowler| Line { bowler: bowler.key.clone(), ..Line::default() });
        let (starters, lines) = (side.starters(), lines.chain(std::iter::repeat(Line::default())));
        let missing = Vec::from_iter(lines.take(self.rules.places().saturating_sub(starters)));
        side.lines.splice(starters..starters, missing);
    }

    fn side_terms(&self, side: &SideResult, bowlers: Vec<PlayerTerms>) -> SideTerms {
        let own = |(game, all): (usize, i32)| all - side.in_game(game).map(|(line, _)| line.handicap).sum::<i32>();
        let handicaps = side.handicaps.into_iter().enumerate().take(self.rules.game_count()).map(own).collect();
        SideTerms { team: side.team, forfeit: side.entered.forfeit, handicaps, bowlers }
    }

    fn terms(&self, result: &LineResult, player_id: &str) -> PlayerTerms {
        let bowler = self.bowler(&result.line.bowler).cloned().unwrap_or_default();
        PlayerTerms {
            player_id: player_id.to_owned(),
            key: bowler.key,
            name: bowler.name,
            bowler_id: bowler.bowler_id.unwrap_or_default(),
            typed_average: result.line.typed_average,
            handicap: result.handicap,
            absent_score: result.absent_score,
            absent: result.line.games.first() == Some(&Score::Absent),
        }
    }
}

impl Results<'_> {
    pub(crate) fn of_night(&self, NightKey { week, team }: NightKey) -> Option<&MatchResult<'_>> {
        self.matches.iter().find(|it| it.week.number == week && it.sides.iter().any(|side| side.team == team))
    }
}
