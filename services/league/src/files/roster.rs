//! Imports a roster. It adds and changes teams and bowlers, and removes none. What has no column stays as it is.

use std::collections::{HashMap, HashSet};

use boliche_text::{first_name_first, name_key};

use super::{
    Column, Remark, Report,
    names::Directory,
    roster_teams::{Listed, list},
    section::Section,
};
use crate::rules::{Bowler, Error, MAX_BOWLERS, Season};

/// `with_games` if the same import has scores.
pub(super) fn import(sections: &[&Section], with_games: bool, season: &mut Season, report: &mut Report) {
    let listed = list(sections, season, report);
    let mut teams_by_name = HashMap::<_, Vec<_>>::new();
    listed.iter().for_each(|each| teams_by_name.entry(name_key(&each.name)).or_default().push(each.team));
    let directory = Directory::new(season);
    let has_bowled = season.sides().flat_map(|side| &side.lines).filter(|line| line.bowled().next().is_some());
    let has_bowled = HashSet::<String>::from_iter(has_bowled.map(|line| line.bowler.clone()));
    let given_keys = HashSet::<String>::from_iter(listed.iter().map(|each| each.row.text(Column::Key)));
    let mut new_keys = (1..).map(|number| format!("b{number}"));
    let mut new_key = || new_keys.find(|key| directory.with_key(key).is_none() && !given_keys.contains(key));
    let has_begun = with_games || !has_bowled.is_empty();
    let mut done = HashSet::new();
    for each in &listed {
        let namesakes = teams_by_name.get(&name_key(&each.name)).map_or(&[][..], Vec::as_slice);
        let outcome = each.find(&directory, namesakes).and_then(|known| {
            let key = Some(each.row.text(Column::Key)).filter(|key| !key.is_empty());
            let mut bowler =
                each.bowler(known, known.map(|it| it.key.clone()).or(key).or_else(&mut new_key), season)?;
            if !done.insert(bowler.key.clone()) {
                return Err(each.row.at.remark("CONFLICT", &each.name, "is listed twice"));
            }
            if has_bowled.contains(&bowler.key) && known.is_some_and(|it| it.carried_games < bowler.carried_games) {
                let message = "has games in this league, and the file's pins and games are added to those";
                report.warn(each.row.at.remark("COUNTED_TWICE", &each.name, message));
            }
            // Once the season has begun, a plain average is more likely the present one.
            if let Some(known) = known.filter(|it| has_begun && it.entering_average != bowler.entering_average)
                && !each.row.has(Column::EnteringAverage)
                && each.row.entering_average(false)?.is_none()
            {
                bowler.entering_average = known.entering_average;
                let message = "keeps their entering average; head the column Entering Average to change it";
                report.warn(each.row.at.remark("AVERAGE_IGNORED", &each.name, message));
            }
            report.name(&each.name, &bowler, known.is_none());
            season.put_bowler(bowler);
            Ok(())
        });
        report.ok(outcome);
    }
    if let Some(last) = listed.last().filter(|_| season.bowlers.len() > MAX_BOWLERS) {
        report.error(last.row.at.remark("CONFLICT", "", Error::Full { what: "bowlers", limit: MAX_BOWLERS }));
    }
}

impl Listed<'_> {
    /// `None` for someone new. `namesakes` has the team of each row with this name, this one's included.
    fn find<'a>(&self, directory: &'a Directory, namesakes: &[Option<i32>]) -> Result<Option<&'a Bowler>, Remark> {
        let key = self.row.text(Column::Key);
        if !key.is_empty() {
            return Ok(directory.with_key(&key));
        }
        if namesakes.iter().filter(|&&team| team == self.team).count() > 1 {
            return Err(self.row.at.remark("CONFLICT", &self.name, "is listed twice; make the names differ"));
        }
        let known = directory.named(&self.name);
        let on_team = Vec::from_iter(known.iter().copied().filter(|bowler| Some(bowler.team) == self.team));
        match (&known[..], &on_team[..]) {
            (_, &[bowler]) => Ok(Some(bowler)),
            (&[bowler], _) if namesakes.len() == 1 => Ok(Some(bowler)),
            (_, []) if known.iter().all(|bowler| namesakes.contains(&Some(bowler.team))) => Ok(None),
            _ => Err(self.row.at.remark(
                "AMBIGUOUS_NAME",
                &self.name,
                "could be more than one bowler; make the names differ",
            )),
        }
    }

    fn bowler(&self, known: Option<&Bowler>, key: Option<String>, season: &Season) -> Result<Bowler, Remark> {
        let row = &self.row;
        let mut bowler =
            known.cloned().unwrap_or_else(|| Bowler { name: first_name_first(&self.name), ..Bowler::default() });
        bowler.key = key.unwrap_or_default();
        // With a key it is known who is meant, so the name is theirs as it is written.
        if !row.get(Column::Key).is_empty() && !self.name.is_empty() {
            bowler.name.clone_from(&self.name);
        } else if bowler.name.is_empty() {
            bowler.name.clone_from(&bowler.key);
        }
        if let Some(team) = self.team.filter(|&team| team != bowler.team) {
            (bowler.team, bowler.position) = (team, 0);
        }
        bowler.position = row.number(Column::Position)?.unwrap_or(bowler.position);
        let (pins, games) = (row.number(Column::CarriedPins)?, row.number(Column::CarriedGames)?);
        if row.has(Column::CarriedPins) && row.has(Column::CarriedGames) {
            (bowler.carried_pins, bowler.carried_games) = (pins.unwrap_or(0), games.unwrap_or(0));
        }
        // Beside pins and games, a plain average is only their quotient.
        let is_plain = !row.has(Column::EnteringAverage) && bowler.carried_games == 0;
        match row.entering_average(is_plain)? {
            None if !row.has(Column::EnteringAverage) => {}
            average => bowler.entering_average = average.filter(|&average| average > 0),
        }
        bowler
            .check(&season.rules)
            .map_err(|fault| row.at.remark("INVALID_CELL", &self.name, format!("cannot be kept: {fault}")))?;
        Ok(bowler)
    }
}
