//! Reads rows of scores.

use boliche_table::Place;
use jiff::civil::Date;

use super::{
    Column, Import, Remark, Report,
    cell::{Game, is_blank},
    heading::Headings,
    names::{Directory, is_vacancy},
    report::At,
    row::Cells,
    section::Section,
};
use crate::rules::{Bowler, Line, Relief, SUBSTITUTES, Score, Season};

/// What one row says.
pub(super) struct Entry<'a> {
    pub(super) at: At<'a>,
    pub(super) week: i32,
    pub(super) date: Option<Date>,
    pub(super) position_round: Option<bool>,
    pub(super) starts_part: Option<bool>,
    /// The one on which its side starts, or the odd one.
    pub(super) lane: Option<i32>,
    pub(super) postponed: Option<bool>,
    pub(super) match_date: Option<Date>,
    /// `None` for an open side, or for a row that is only about its week.
    pub(super) team: Option<i32>,
    pub(super) forfeit: Option<bool>,
    /// From 1.
    pub(super) place: Option<i32>,
    pub(super) line: Option<Line>,
    /// The file can say whether an average was typed.
    pub(super) has_typed_average: bool,
    pub(super) games: Vec<Game>,
    /// The last that the file has a column for.
    pub(super) last_game: i32,
}

impl Entry<'_> {
    /// Whether it is the very next row of its sheet.
    pub(super) fn comes_after(&self, other: &Self) -> bool {
        let is_next = |(own, other): (&Place, &Place)| own.sheet == other.sheet && own.number == other.number + 1;
        self.at.file == other.at.file && self.at.row.zip(other.at.row).is_some_and(is_next)
    }
}

pub(super) fn read<'a>(
    sections: &[&'a Section],
    import: &Import,
    season: &mut Season,
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let directory = Directory::new(season);
    let tables = Vec::from_iter(sections.iter().map(|section| section.rows()));
    let (mut headings, mut entries) = (Headings::new(&tables, &directory, season), Vec::new());
    for (section, rows) in sections.iter().zip(tables) {
        headings.begin(section, &rows, import, season, report);
        for row in rows {
            let is_bowler = !directory.named(&row.name()).is_empty();
            if let Some(title) = row.lone.filter(|_| !is_bowler) {
                headings.title(title, season);
            } else if row.is_total && !is_bowler {
                report.warn(row.at.remark("ROW_IGNORED", "", "the row is taken for a total"));
            } else if !report.is_full() {
                let entry = entry(&row, &mut headings, season, report);
                entries.extend(report.ok(entry).flatten());
            }
        }
    }
    entries
}

/// `None` for a bowler who is listed, and did not bowl.
fn entry<'a>(
    row: &Cells<'a>,
    headings: &mut Headings,
    season: &mut Season,
    report: &mut Report,
) -> Result<Option<Entry<'a>>, Remark> {
    row.check_width()?;
    let first_game = row.number(Column::FromGame)?.filter(|&game| game > 1);
    let games = row.games(&season.rules, first_game.unwrap_or(1))?;
    let (lane, forfeit) = (row.lane()?, row.flag(Column::Forfeit)?);
    let place = row.number(Column::Position)?.filter(|place| (1..=season.rules.team_size).contains(place));
    let is_line = !games.is_empty() || place.and(lane).is_some();
    let is_schedule = row.name().is_empty() && (lane.is_some() || row.has(Column::PositionRound));
    if !is_line && !is_schedule && forfeit != Some(true) {
        return Ok(None);
    }
    let (mut team, mut line) = (headings.team(row, season)?, None);
    if is_line {
        let bowler = bowler(row, headings, team, &games)?;
        team = team.or(bowler.map(|bowler| bowler.team).filter(|&team| team != SUBSTITUTES));
        let who = bowler.map_or("", |bowler| &bowler.name);
        let problem = if who.is_empty() { "a vacancy needs" } else { "is on no team, so the row needs" };
        team.ok_or_else(|| row.at.remark("MISSING_TEAM", who, format!("{problem} a Team that says whose line it is")))?;
        if let Some(bowler) = bowler {
            report.name(Some(&*row.name()).filter(|name| !name.is_empty()).unwrap_or(who), bowler, false);
        }
        let unplaced = || row.at.remark("INVALID_CELL", who, "comes in during the match, so the row needs a Pos#");
        let relief = first_game.map(|first_game| place.map(|place| Relief { place, first_game }).ok_or_else(unplaced));
        line = Some(Line { relief: relief.transpose()?, ..self::line(row, bowler, &games, season)? });
        check_sums(row, &games, report);
    }
    let (week, date) = headings.week(row, report)?;
    let read = |text| headings.order.read(text).map_err(|why| row.at.remark("INVALID_CELL", text, why));
    Ok(Some(Entry {
        at: row.at,
        week,
        date,
        position_round: row.flag(Column::PositionRound)?,
        starts_part: row.flag(Column::StartsPart)?,
        lane,
        postponed: row.flag(Column::Postponed)?,
        match_date: Some(row.get(Column::MatchDate)).filter(|text| !is_blank(text)).map(read).transpose()?,
        team,
        forfeit,
        place,
        line,
        has_typed_average: row.has(Column::TypedAverage),
        games,
        last_game: row.last_game(),
    }))
}

/// `None` for a vacancy.
fn bowler<'a>(
    row: &Cells,
    &Headings { directory, present, .. }: &Headings<'a>,
    team: Option<i32>,
    games: &[Game],
) -> Result<Option<&'a Bowler>, Remark> {
    let (name, key) = (row.name(), row.text(Column::Key));
    let refuse = |reason, message: &str| Err(row.at.remark(reason, &name, message));
    let mut found = directory.named(&name);
    if found.len() > 1 && found.iter().any(|bowler| Some(bowler.team) == team) {
        found.retain(|bowler| Some(bowler.team) == team);
    }
    let has_names = [Column::Name, Column::FirstName, Column::LastName, Column::Key].iter().any(|&it| row.has(it));
    let is_nobody = name.is_empty() && key.is_empty() && row.has(Column::Key);
    let bowler = match (directory.with_key(&key).or(present.bowler.filter(|_| !has_names)), &found[..]) {
        _ if !games.is_empty() && games.iter().all(|game| game.is_vacant) => return Ok(None),
        (Some(bowler), _) | (None, &[bowler]) => bowler,
        (None, [_, ..]) => return refuse("AMBIGUOUS_NAME", "fits several bowlers; add a Team, or make them differ"),
        _ if is_nobody || is_vacancy(&name) => return Ok(None),
        _ if name.is_empty() => return refuse("UNKNOWN_NAME", "the row names no bowler; add a Name, or choose one"),
        _ => {
            let like = directory.like(&name).map(|like| format!(", which has \"{}\"", like.name));
            return refuse("UNKNOWN_NAME", &format!("is not on the roster{}", like.unwrap_or_default()));
        }
    };
    let mixed =
        || row.at.remark("IMPOSSIBLE_SCORE", &bowler.name, "has a vacant game of their own; write a for absent");
    if games.iter().any(|game| game.is_vacant) { Err(mixed()) } else { Ok(Some(bowler)) }
}

/// It also keeps an entering average that the row gives.
fn line(row: &Cells, bowler: Option<&Bowler>, games: &[Game], season: &mut Season) -> Result<Line, Remark> {
    if let Some((bowler, average @ 1..)) = bowler.zip(row.entering_average(false)?) {
        let entered = Bowler { entering_average: Some(average), ..bowler.clone() };
        entered.check(&season.rules).map_err(|fault| row.at.remark("INVALID_CELL", "", fault))?;
        season.put_bowler(entered);
    }
    let typed_average = row.average(Column::TypedAverage)?;
    if typed_average > Some(season.rules.discipline.perfect_game()) {
        return Err(row.at.remark("INVALID_CELL", row.get(Column::TypedAverage), "is more than a perfect game"));
    }
    let bowler = bowler.map(|bowler| bowler.key.clone()).unwrap_or_default();
    Ok(Line { bowler, typed_average, games: games.iter().map(|game| game.score).collect(), relief: None })
}

/// Warns of what is possible, and more likely a slip.
fn check_sums(row: &Cells, games: &[Game], report: &mut Report) {
    if games.iter().any(|game| game.score == Score::Bowled(0)) {
        report.warn(row.at.remark("ZERO_GAME", "0", "counts as a game that was bowled; write a for an absent one"));
    }
    let sum = |counts: fn(&&Game) -> bool| games.iter().filter(counts).filter_map(|game| game.written).sum();
    let sums =
        [sum(|_| true), sum(|game| game.score != Score::Absent), sum(|game| matches!(game.score, Score::Bowled(_)))];
    let is_known = games.iter().all(|game| game.written.is_some());
    if row.number(Column::Series).ok().flatten().is_some_and(|series| is_known && !sums.contains(&series)) {
        let ([sum, ..], cell) = (sums, row.get(Column::Series));
        report.warn(row.at.remark("SERIES_DIFFERS", cell, format!("is not the sum of the games, {sum}")));
    }
}
