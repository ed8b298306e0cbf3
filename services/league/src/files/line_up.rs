//! Puts a team's rows into its line-up.

use std::collections::{HashMap, HashSet};

use super::{Remark, Report, scores::Entry};
use crate::rules::{Line, Score, Season, Side};

/// A whole line-up replaces the one that is there, in the file's order. Fewer rows each go to the line that their bowler
/// has, or else to a free place, their own on the roster first.
pub(super) fn fill(side: &mut Side, rows: &[&Entry], season: &Season) -> Result<(), Remark> {
    let rows = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.line.as_ref()?))));
    let (places, before) = (season.rules.places(), side.lines.clone());
    let is_whole = rows.len() >= places;
    if is_whole {
        side.lines.clear();
    }
    let (roster, mut filled) = (season.roster(side.team), HashSet::new());
    // Those that name their places go first.
    let (placed, others): (Vec<_>, Vec<_>) = rows.into_iter().partition(|(row, _)| row.place.is_some());
    for (row, line) in placed.into_iter().chain(others) {
        let is_theirs = |place: &usize| side.lines.get(*place).is_some_and(|known| known.bowler == line.bowler);
        let is_free =
            |place: &usize| *place < places && side.lines.get(*place).is_none_or(|known| known.games.is_empty());
        let own = roster.iter().position(|bowler| bowler.key == line.bowler).filter(|_| !is_whole);
        let named = row.place.and_then(|place| usize::try_from(place - 1).ok());
        let mut choices = (0..places).filter(is_theirs).chain(own.into_iter().chain(0..places).filter(is_free));
        let place = named.or_else(|| choices.find(|place| !filled.contains(place)));
        let Some(place) = place.filter(|&place| filled.insert(place)) else {
            let (team, week) = (side.team, row.week);
            let message = format!("team {team} has no place left for this row in week {week}; a line-up has {places}");
            return Err(row.at.remark("CONFLICT", "", message));
        };
        let mut line = line.clone();
        if !row.has_typed_average {
            line.typed_average =
                before.iter().find(|known| known.bowler == line.bowler).and_then(|it| it.typed_average);
        }
        side.lines.resize(side.lines.len().max(place + 1), Line::default());
        side.lines.splice(place..=place, [line]);
    }
    Ok(())
}

/// Warns where the files' absent scores are not ours, and of sides that still lack games.
pub(super) fn compare(entries: &[Entry], season: &Season, report: &mut Report) {
    if entries.is_empty() {
        return;
    }
    let (results, rules) = (season.results(None), &season.rules);
    let sides = results
        .matches
        .iter()
        .flat_map(|result| result.sides.iter().map(|side| ((result.week.number, side.team), side)));
    let (sides, mut seen) = (HashMap::<_, _>::from_iter(sides), HashSet::new());
    for entry in entries.iter().filter(|entry| !entry.games.is_empty()) {
        let Some((side, line)) = entry.team.and_then(|team| sides.get(&(entry.week, team))).zip(entry.line.as_ref())
        else {
            continue;
        };
        let ours = side.lines.iter().find(|it| it.line.bowler == line.bowler && it.line.games == line.games);
        let mut written = entry.games.iter().filter(|game| game.score == Score::Absent).filter_map(|game| game.written);
        if let Some(ours) = ours.map(|ours| ours.absent_score)
            && let Some(theirs) = written.find(|&theirs| theirs != ours)
        {
            let cell = format!("{}{theirs}", line.written(Score::Absent));
            report.warn(entry.at.remark("SCORE_DIFFERS", &cell, format!("counts as {ours}, by the league's rules")));
        }
        if !side.entered.forfeit
            && side.scratch_totals.len() < rules.game_count()
            && seen.insert((entry.week, side.team))
        {
            let (team, week, size, games) = (side.team, entry.week, rules.team_size, rules.games);
            let message = format!(
                "team {team} has less than {size} lines of {games} games in week {week}, so points are still open"
            );
            report.warn(entry.at.remark("UNFINISHED", "", message));
        }
    }
}
