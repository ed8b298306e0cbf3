//! Finds a roster's bowlers and the team of each, from a column or from the titles above them. It adds those teams.

use std::collections::HashMap;

use boliche_text::folded;

use super::{
    Column, Remark, Report,
    names::{TeamName, is_vacancy, teams_named},
    report::At,
    row::Cells,
    section::Section,
    title,
};
use crate::rules::{MAX_BOWLERS, SUBSTITUTES, Season, Team};

/// A row that names a bowler.
pub(super) struct Listed<'a> {
    pub(super) row: Cells<'a>,
    pub(super) name: String,
    /// `None` if the file does not say.
    pub(super) team: Option<i32>,
}

pub(super) fn list<'a>(sections: &[&'a Section], season: &mut Season, report: &mut Report) -> Vec<Listed<'a>> {
    let (mut listed, mut names, mut heading) = (Vec::new(), HashMap::new(), None);
    let mut tables = HashMap::<_, usize>::new();
    sections.iter().for_each(|section| *tables.entry(section.file).or_default() += 1);
    for section in sections {
        let has_teams = section.has(Column::Team) || section.has(Column::TeamNumber);
        let titles =
            || section.titles.iter().map(String::as_str).rev().chain(section.sheet().filter(|_| section.is_first));
        // Where a file has a table for each team, whatever is just above one is its name.
        let is_one_of_many = tables.get(section.file).is_some_and(|&count| count > 1) && !has_teams;
        let named = titles().next().filter(|_| is_one_of_many).map(|name| TeamName::Name(name.to_owned()));
        let titled = titles().find_map(|it| title::team(it, season)).or(named);
        heading = titled.or(heading.filter(|_| !section.is_first));
        for row in section.rows() {
            let name = row.name();
            if let Some(team) =
                row.lone.filter(|_| !name.is_empty() || !has_teams).and_then(|it| title::team(it, season))
            {
                heading = Some(team);
            } else if row.is_total {
                report.warn(row.at.remark("ROW_IGNORED", "", "the row is taken for a total"));
            } else if listed.len() > MAX_BOWLERS || report.is_full() {
                return listed;
            } else {
                let blank = heading.clone().or(has_teams.then(|| TeamName::Number(SUBSTITUTES, String::new())));
                let team = row.check_width().and_then(|()| row.team(season)).map(|team| team.or(blank));
                let team = team.and_then(|team| team.map(|it| add_team(row.at, it, season, &mut names)).transpose());
                let is_someone = !row.get(Column::Key).is_empty() || !(name.is_empty() || is_vacancy(&name));
                if is_someone
                    && row.lone.is_some()
                    && !has_teams
                    && (section.has(Column::Average) || section.has(Column::EnteringAverage))
                {
                    let message = "is taken for a bowler; if it heads a team, begin it with its number, as in Team 3";
                    report.warn(row.at.remark("TAKEN_FOR_A_BOWLER", &name, message));
                }
                listed.extend(report.ok(team).filter(|_| is_someone).map(|team| Listed { row, name, team }));
            }
        }
    }
    listed
}

/// `names` has those that earlier rows gave.
fn add_team(at: At, team: TeamName, season: &mut Season, names: &mut HashMap<i32, String>) -> Result<i32, Remark> {
    let (number, name) = match team {
        TeamName::Number(SUBSTITUTES, _) => return Ok(SUBSTITUTES),
        TeamName::Number(number, name) if name.is_empty() && season.team(number).is_some() => return Ok(number),
        TeamName::Number(number, name) => (number, name),
        TeamName::Name(name) => {
            let is_spare = |team: &Team| team.name.is_empty() && season.roster(team.number).is_empty();
            let mut free =
                (1..).filter(|number| !names.contains_key(number) && season.team(*number).is_none_or(is_spare));
            (teams_named(season, &name).first().copied().or_else(|| free.next()).unwrap_or(0), name)
        }
    };
    match names.get(&number).filter(|first| !first.is_empty()) {
        Some(first) if folded(first) == folded(&name) => return Ok(number),
        Some(first) => return Err(at.remark("CONFLICT", &name, format!("is team {number}, and so is \"{first}\""))),
        None => {}
    }
    season.set_team(Team { number, name: name.clone() }).map_err(|error| at.remark("INVALID_CELL", "", error))?;
    names.insert(number, name);
    Ok(number)
}
