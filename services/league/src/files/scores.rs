//! Reads rows of scores. What a row does not say of its week, bowler or team comes from the titles above it, from the
//! import, from the file's name or from the roster.

use std::collections::BTreeSet;

use boliche_table::Place;
use jiff::civil::Date;

use super::{
    Column, Import, Remark, Report,
    cell::{Game, is_blank},
    column::{TEAM_WORDS, WEEK_WORDS},
    date::Order,
    names::{Directory, TeamName, is_vacancy},
    report::At,
    section::{Cells, Section, numbered},
};
use crate::rules::{Bowler, Line, SUBSTITUTES, Score, Season, Week};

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
}

impl Entry<'_> {
    /// Whether it is the very next row of its sheet.
    pub(super) fn comes_after(&self, other: &Self) -> bool {
        let is_next = |(own, other): (&Place, &Place)| own.sheet == other.sheet && own.number == other.number + 1;
        self.at.file == other.at.file && self.at.row.zip(other.at.row).is_some_and(is_next)
    }
}

/// What holds for the rows under some titles.
#[derive(Clone, Copy, Default)]
struct Heading<'a> {
    week: Option<i32>,
    team: Option<i32>,
    bowler: Option<&'a Bowler>,
}

struct Reader<'a> {
    directory: &'a Directory,
    order: Order,
    /// The week of each date.
    calendar: Vec<(Date, i32)>,
}

pub(super) fn read<'a>(
    sections: &[&'a Section],
    import: &Import,
    season: &mut Season,
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let directory = Directory::new(season);
    let (reader, mut entries) = (Reader::new(sections, &directory, season), Vec::new());
    for section in sections {
        let stem = section.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let by_name = reader.under(Heading::default(), stem.rsplit_once('.').map_or(stem, |(stem, _)| stem));
        let asked = import.bowler.as_ref().and_then(|key| directory.with_key(key));
        let given = Heading { week: import.week.or(by_name.week), bowler: asked.or(by_name.bowler), ..by_name };
        let mut heading = section.titles.iter().fold(given, |heading, title| reader.under(heading, title));
        for row in section.rows() {
            if let Some(title) = row.lone() {
                heading = reader.under(heading, title);
            } else if row.is_total() && directory.named(&row.name()).is_empty() {
                report.warn(row.at.remark("ROW_IGNORED", "", "the row is taken for a total"));
            } else if !report.is_full() {
                let entry = reader.entry(&row, heading, season, report);
                entries.extend(report.ok(entry).flatten());
            }
        }
    }
    entries
}

impl<'a> Reader<'a> {
    fn new(sections: &[&Section], directory: &'a Directory, season: &Season) -> Self {
        let rows = sections.iter().flat_map(|section| section.rows());
        let texts = Vec::from_iter(BTreeSet::from_iter(rows.map(|row| row.get(Column::Date))));
        let mut calendar = Vec::from_iter(season.weeks.iter().filter_map(|week| Some((week.date?, week.number))));
        let order = Order::of(&texts, &Vec::from_iter(calendar.iter().map(|&(date, _)| date)));
        if season.weeks.is_empty() {
            calendar.extend(
                BTreeSet::from_iter(texts.iter().filter_map(|text| order.read(text).ok())).into_iter().zip(1..=999),
            );
        }
        Self { directory, order, calendar }
    }

    fn under(&self, heading: Heading<'a>, title: &str) -> Heading<'a> {
        let name = title.rsplit(':').next().unwrap_or_default();
        let bowler = if let [bowler] = self.directory.named(name)[..] { Some(bowler) } else { heading.bowler };
        let (week, team) = (numbered(title, WEEK_WORDS), numbered(title, TEAM_WORDS));
        Heading { week: week.or(heading.week), team: team.or(heading.team.filter(|_| week.is_none())), bowler }
    }

    /// `None` for a bowler who is listed, and did not bowl.
    fn entry<'r>(
        &self,
        row: &Cells<'r>,
        heading: Heading<'a>,
        season: &mut Season,
        report: &mut Report,
    ) -> Result<Option<Entry<'r>>, Remark> {
        row.check_width()?;
        let (games, lane) = (row.games(&season.rules)?, row.lane()?);
        let place = row.number(Column::Position)?.filter(|place| (1..=season.rules.team_size).contains(place));
        let is_line = !games.is_empty() || place.and(lane).is_some();
        let forfeit = row.flag(Column::Forfeit)?;
        if !is_line && lane.is_none() && forfeit != Some(true) && !row.has(Column::PositionRound) {
            return Ok(None);
        }
        let mut team = match row.team(season)? {
            Some(TeamName::Number(SUBSTITUTES, _)) | None => heading.team,
            Some(TeamName::Number(number, _)) => Some(number),
            Some(TeamName::Name(name)) => {
                return Err(row.at.remark("UNKNOWN_TEAM", &name, "is not a team of this league"));
            }
        };
        if let Some(number) = team.filter(|&number| season.team(number).is_none()) {
            return Err(row.at.remark("UNKNOWN_TEAM", &number.to_string(), "is not a team of this league"));
        }
        let mut line = None;
        if is_line {
            let bowler = self.bowler(row, heading, team, &games, report)?;
            team = team.or(bowler.map(|bowler| bowler.team).filter(|&team| team != SUBSTITUTES));
            let who = bowler.map_or("", |bowler| &bowler.name);
            let advice = if who.is_empty() { "a vacancy needs" } else { "is on no team, so the row needs" };
            team.ok_or_else(|| {
                row.at.remark("MISSING_TEAM", who, format!("{advice} a Team column that says whose line it is"))
            })?;
            line = Some(self.line(row, bowler, &games, season)?);
            check_sums(row, &games, report);
        }
        let (week, date) = self.week(row, heading, report)?;
        let match_date = Some(row.get(Column::MatchDate)).filter(|text| !is_blank(text));
        let match_date =
            match_date.map(|text| self.order.read(text).map_err(|why| row.at.remark("BAD_CELL", text, why)));
        Ok(Some(Entry {
            at: row.at,
            week,
            date,
            position_round: row.flag(Column::PositionRound)?,
            starts_part: row.flag(Column::StartsPart)?,
            lane,
            postponed: row.flag(Column::Postponed)?,
            match_date: match_date.transpose()?,
            team,
            forfeit,
            place,
            line,
            has_typed_average: row.has(Column::TypedAverage),
            games,
        }))
    }

    fn week(&self, row: &Cells, heading: Heading, report: &mut Report) -> Result<(i32, Option<Date>), Remark> {
        let text = row.get(Column::Date);
        let date = (!is_blank(text)).then(|| self.order.read(text));
        let dated = || self.calendar.iter().find(|(day, _)| date == Some(Ok(*day))).map(|&(_, week)| week);
        let titled = heading.week.filter(|_| !row.has(Column::Week) || heading.week.is_some() && date.is_none());
        let Some(week) = row.week()?.or(titled).or_else(dated) else {
            return Err(match date {
                Some(date) => row.at.remark(
                    "MISSING_WEEK",
                    text,
                    date.err().unwrap_or("is the date of no week; add a Week column"),
                ),
                None => {
                    row.at.remark("MISSING_WEEK", "", "the row names no week; add a Week column, or choose the week")
                }
            });
        };
        Week::check_number("the week", week).map_err(|fault| row.at.remark("BAD_CELL", "", fault))?;
        if let Some(Err(why)) = date
            && report.warnings.iter().all(|known| known.cell != text)
        {
            report.warn(row.at.remark("DATE_IGNORED", text, why));
        }
        Ok((week, date.and_then(Result::ok)))
    }

    /// `None` for a vacancy.
    fn bowler(
        &self,
        row: &Cells,
        heading: Heading<'a>,
        team: Option<i32>,
        games: &[Game],
        report: &mut Report,
    ) -> Result<Option<&'a Bowler>, Remark> {
        let (name, key) = (row.name(), row.text(Column::Key));
        let refuse = |reason, message: &str| Err(row.at.remark(reason, &name, message));
        let mut found = self.directory.named(&name);
        if found.len() > 1 && found.iter().any(|bowler| Some(bowler.team) == team) {
            found.retain(|bowler| Some(bowler.team) == team);
        }
        let has_names =
            [Column::Name, Column::FirstName, Column::LastName, Column::Key].into_iter().any(|it| row.has(it));
        let bowler = match (self.directory.with_key(&key), &found[..]) {
            _ if !games.is_empty() && games.iter().all(|game| game.is_vacant) => return Ok(None),
            (Some(bowler), _) | (None, &[bowler]) => bowler,
            (None, [_, ..]) => {
                return refuse(
                    "AMBIGUOUS_NAME",
                    "could be more than one bowler; add a Team column, or make the names differ",
                );
            }
            (None, []) if is_vacancy(&name) || name.is_empty() && key.is_empty() && row.has(Column::Key) => {
                return Ok(None);
            }
            (None, []) => match heading.bowler.filter(|_| !has_names) {
                Some(bowler) => bowler,
                None if name.is_empty() => {
                    return refuse("UNKNOWN_NAME", "the row names no bowler; add a Name, or choose the bowler");
                }
                None => {
                    let like = self.directory.like(&name).map(|like| format!(", which has \"{}\"", like.name));
                    return refuse("UNKNOWN_NAME", &format!("is not on the roster{}", like.unwrap_or_default()));
                }
            },
        };
        if games.iter().any(|game| game.is_vacant) {
            return Err(row.at.remark(
                "IMPOSSIBLE_SCORE",
                &bowler.name,
                "has a vacant game among their own; write a for absent",
            ));
        }
        report.name(if name.is_empty() { &bowler.name } else { &name }, bowler, false);
        Ok(Some(bowler))
    }

    fn line(&self, row: &Cells, bowler: Option<&Bowler>, games: &[Game], season: &mut Season) -> Result<Line, Remark> {
        if let Some((bowler, average @ 1..)) = bowler.zip(row.entering_average(false)?) {
            let entered = Bowler { entering_average: Some(average), ..bowler.clone() };
            entered.check(&season.rules).map_err(|fault| row.at.remark("BAD_CELL", "", fault))?;
            season.put_bowler(entered);
        }
        let typed_average = row.average(Column::TypedAverage)?;
        if typed_average > Some(season.rules.discipline.perfect_game()) {
            return Err(row.at.remark("BAD_CELL", row.get(Column::TypedAverage), "is more than a perfect game"));
        }
        let bowler = bowler.map(|bowler| bowler.key.clone()).unwrap_or_default();
        Ok(Line { bowler, typed_average, games: games.iter().map(|game| game.score).collect() })
    }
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
        let [sum, ..] = sums;
        report.warn(row.at.remark(
            "SERIES_DIFFERS",
            row.get(Column::Series),
            format!("is not the sum of the games, {sum}"),
        ));
    }
}
