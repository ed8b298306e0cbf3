//! Puts a team's rows into its line-up.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Remark, Report, scores::Entry};
use crate::rules::{Line, Score, Season, Side};

/// A whole line-up replaces the one that is there, and fewer rows are added to it. A row goes to the place that it
/// names. Otherwise a whole line-up that is written together keeps its order, and any other row goes to the line that
/// its bowler has, to their place on the roster, or to whatever place is free.
pub(super) fn fill(side: &mut Side, rows: &[&Entry], season: &Season) -> Result<(), Remark> {
    let rows = rows.iter().filter_map(|row| Some((*row, row.line.as_ref()?)));
    let (given, starters): (Vec<_>, Vec<_>) = rows.partition(|(_, line)| line.relief.is_some());
    let known = side.lines.split_off(side.starters()).into_iter().filter(|_| starters.len() < season.rules.places());
    let reliefs = known.chain(given.into_iter().map(|(_, line)| line.clone()));
    let reliefs = BTreeMap::from_iter(reliefs.map(|line| (line.relief, line)));
    let filled = fill_places(side, starters, season);
    side.lines.extend(reliefs.into_values());
    filled
}

fn fill_places(side: &mut Side, mut rows: Vec<(&Entry, &Line)>, season: &Season) -> Result<(), Remark> {
    drop_repeats(&mut rows)?;
    let (places, before, roster) = (season.rules.places(), side.lines.clone(), season.roster(side.team));
    let is_whole = rows.len() >= places;
    let is_in_order = is_whole && rows.iter().zip(rows.iter().skip(1)).all(|(row, next)| next.0.comes_after(row.0));
    let is_free =
        |place: &usize| *place < places && (is_whole || before.get(*place).is_none_or(|it| it.games.is_empty()));
    let choices = |round, row: &Entry, line: &Line| match (round, row.place) {
        (0, Some(place)) => Vec::from_iter(usize::try_from(place - 1)),
        (1, None) if !is_in_order => {
            (0..).zip(&before).filter(|(_, it)| it.bowler == line.bowler).map(|it| it.0).collect()
        }
        (2, None) if !is_in_order => Vec::from_iter(roster.iter().position(|it| it.key == line.bowler).filter(is_free)),
        (3, None) => (0..places).filter(is_free).collect(),
        _ => Vec::new(),
    };
    let mut filled = HashSet::new();
    for round in 0..4 {
        rows.retain(|&(row, line)| {
            let Some(place) = choices(round, row, line).into_iter().find(|&place| filled.insert(place)) else {
                return true;
            };
            let known = before.get(place).into_iter().chain(&before).find(|known| known.bowler == line.bowler);
            let typed_average =
                if row.has_typed_average { line.typed_average } else { known.and_then(|it| it.typed_average) };
            // Games that the file has no column for stay.
            let later = known.filter(|_| i32::try_from(line.games.len()) == Ok(row.last_game));
            let games = line.games.iter().chain(later.iter().flat_map(|it| it.games.iter().skip(line.games.len())));
            let line =
                Line { bowler: line.bowler.clone(), typed_average, games: games.copied().collect(), relief: None };
            side.lines.resize(side.lines.len().max(place + 1), Line::default());
            side.lines.splice(place..=place, [line]);
            false
        });
    }
    let Some((row, _)) = rows.first() else { return Ok(()) };
    let message = format!("team {} has no place left in week {}; a line-up has {places}", side.team, row.week);
    Err(row.at.remark("CONFLICT", "", message))
}

/// Files overlap, so a row may come twice. Two that differ are one bowler's two lines only if they name their places.
fn drop_repeats(rows: &mut Vec<(&Entry, &Line)>) -> Result<(), Remark> {
    let (mut firsts, mut clash) = (HashMap::new(), None);
    rows.retain(|&(row, line)| {
        let is_known = !line.bowler.is_empty() || row.place.is_some();
        let Some((first, same)) = firsts.insert((line.bowler.clone(), row.place), (row, line)).filter(|_| is_known)
        else {
            return true;
        };
        if same.games != line.games {
            let message =
                format!("this bowler has other games for the same match at {}:{}", first.at.file, first.at.row());
            clash.get_or_insert(row.at.remark("CONFLICT", "", message));
        }
        false
    });
    clash.map_or(Ok(()), Err)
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
        let ours = side.lines.iter().find(|it| it.line.bowler == line.bowler && it.line.games.starts_with(&line.games));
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
            report.warn(entry.at.remark("SIDE_UNFINISHED", "", message));
        }
    }
}
