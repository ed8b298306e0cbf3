//! Puts rows of scores into their weeks and matches. What the rows leave out stays as it is.

use std::collections::BTreeMap;

use super::{Remark, Report, line_up, scores::Entry};
use crate::rules::{Match, OPEN, Season, Side, Week};

pub(super) fn enter(entries: &[Entry], season: &mut Season, report: &mut Report) {
    if !report.errors.is_empty() {
        return;
    }
    // In order, since a position round's pairings depend on the weeks before it.
    for (number, rows) in grouped(entries.iter(), |entry| Some(entry.week)) {
        let outcome = enter_week(number, &rows, season, report);
        if report.ok(outcome).is_none() && report.is_full() {
            return;
        }
    }
    if report.errors.is_empty() {
        line_up::compare(entries, season, report);
    }
}

fn grouped<'a, 'f>(
    entries: impl Iterator<Item = &'a Entry<'f>>,
    key: impl Fn(&Entry) -> Option<i32>,
) -> BTreeMap<i32, Vec<&'a Entry<'f>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    entries
        .filter_map(|entry| Some((key(entry)?, entry)))
        .for_each(|(key, entry)| groups.entry(key).or_default().push(entry));
    groups
}

/// A flag is on if any row says so, and stays as it is if none has its column.
fn flag(rows: &[&Entry], read: fn(&Entry) -> Option<bool>, known: bool) -> bool {
    rows.iter().filter_map(|row| read(row)).max().unwrap_or(known)
}

fn enter_week(number: i32, rows: &[&Entry], season: &mut Season, report: &mut Report) -> Result<(), Remark> {
    let Some(first) = rows.first() else { return Ok(()) };
    let conflict = |error| first.at.remark("CONFLICT", "", format!("week {number} cannot be kept: {error}"));
    let mut week = season.week_to_edit(number);
    week.date = week.date.or(rows.iter().find_map(|row| row.date));
    week.position_round = flag(rows, |row| row.position_round, week.position_round);
    week.starts_part = flag(rows, |row| row.starts_part, week.starts_part);
    pair(rows, &mut week)?;

    let teams = grouped(rows.iter().copied(), |row| row.team);
    if week.position_round && teams.keys().any(|&team| week.sides().all(|side| side.team != team)) {
        season.set_week(week.clone()).map_err(conflict)?;
        let results = season.results(Some(number)).matches;
        let seeded = results.iter().filter(|result| result.week.number == number);
        for result in seeded.filter(|result| result.sides.iter().any(|side| teams.contains_key(&side.team))) {
            let sides =
                week.matches.iter_mut().filter(|each| each.lane == result.entered.lane).flat_map(|it| &mut it.sides);
            sides.zip(&result.sides).for_each(|(side, seeded)| side.team = seeded.team);
        }
    }
    for (team, rows) in teams {
        let side = week.matches.iter_mut().flat_map(|each| &mut each.sides).find(|side| side.team == team);
        let advice =
            format!("team {team} has no match in week {number}; make the schedule first, or add a Lane column");
        let Some(side) = side else {
            rows.iter().take(1).for_each(|row| report.error(row.at.remark("NO_MATCH", "", &advice)));
            continue;
        };
        side.forfeit = flag(&rows, |row| row.forfeit, side.forfeit);
        report.ok(line_up::fill(side, &rows, season));
    }
    season.set_week(week).map_err(conflict)
}

/// Moves the teams that have lanes to those, with whatever scores they already have.
fn pair(rows: &[&Entry], week: &mut Week) -> Result<(), Remark> {
    let before = week.clone();
    let pairs = grouped(rows.iter().copied(), |row| row.lane.map(|lane| (lane - 1) | 1));
    let mut moved = BTreeMap::new();
    for (&lane, row) in pairs.iter().flat_map(|(lane, rows)| rows.iter().map(move |row| (lane, row))) {
        let Some(team) = row.team else { continue };
        match moved.insert(team, lane) {
            None => week.take_out(team),
            Some(other) if other == lane => {}
            Some(other) => {
                return Err(row.at.remark("CONFLICT", "", format!("team {team} is also on lane {other} that week")));
            }
        }
    }
    for (lane, rows) in pairs {
        let known = before.on_lane(lane).cloned().unwrap_or(Match { lane, ..Match::default() });
        let staying = week.matches.extract_if(.., |each| each.lane == lane).flat_map(|each| each.sides).collect();
        let sides = sides(&rows, staying, &known, &before)?;
        let date = rows.iter().find_map(|row| row.match_date).or(known.date);
        week.matches.push(Match { lane, sides, postponed: flag(&rows, |row| row.postponed, known.postponed), date });
    }
    Ok(())
}

/// The sides of one pair of lanes: those of its rows, and one that was there if there is room.
fn sides(rows: &[&Entry], mut staying: Vec<Side>, known: &Match, before: &Week) -> Result<Vec<Side>, Remark> {
    let mut listed = Vec::<&Entry>::new();
    for row in rows {
        if row.team.is_none() && !before.position_round && row.position_round != Some(true) {
            return Err(row.at.remark("MISSING_TEAM", "", "the row has a lane, and no team"));
        }
        if listed.iter().all(|first| first.team != row.team || row.team.is_none() && first.lane != row.lane) {
            listed.push(row);
        }
        let is_taken = staying.iter().any(Side::has_scores) && listed.len() > 1;
        if listed.len() > 2
            || is_taken
            || staying.iter().filter(|side| side.team != OPEN).count() > 1 && rows.iter().all(|it| it.team == row.team)
        {
            return Err(row.at.remark("CONFLICT", "", format!("other teams are on lane {} that week", known.lane)));
        }
    }
    listed.sort_by_key(|row| row.lane);
    let side = |team| before.sides().find(|side| side.team == team).cloned().unwrap_or(Side::of(team));
    let mut sides = Vec::from_iter(listed.iter().map(|row| side(row.team.unwrap_or(OPEN))));
    if let [row] = listed[..] {
        staying.sort_by_key(|side| side.team == OPEN);
        // One that was open is the one that this row fills.
        let has_room =
            staying.len() > 1 || staying.iter().all(|side| side.team != OPEN) || known.sides.len() > staying.len();
        let opponent = staying.into_iter().next().filter(|_| has_room);
        // An odd lane may only name the pair, so a side that is second there stays second.
        let is_second =
            row.lane != Some(known.lane) || known.sides.get(1).is_some_and(|side| Some(side.team) == row.team);
        opponent.into_iter().for_each(|opponent| sides.insert(usize::from(!is_second), opponent));
    }
    Ok(sides)
}
