//! What a row of scores leaves unsaid of its week, team or bowler. That comes from the titles above it, the name of its
//! sheet, the import or the name of its file, in that order.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};

use jiff::civil::Date;

use super::{
    Column, Import, Remark, Report,
    cell::is_blank,
    date::Order,
    names::{Directory, TeamName},
    row::Cells,
    section::Section,
    title,
};
use crate::rules::{Bowler, SUBSTITUTES, Season, Week};

/// What holds for the rows under some titles.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading<'a> {
    week: Option<i32>,
    team: Option<i32>,
    pub(super) bowler: Option<&'a Bowler>,
    /// Rows have come since the last title, so the next is about other people.
    is_used: bool,
}

pub(super) struct Headings<'a> {
    pub(super) directory: &'a Directory,
    pub(super) order: Order,
    pub(super) present: Heading<'a>,
    /// The week of each date.
    calendar: Vec<(Date, i32)>,
    /// What each text of the team columns has been found to mean, since a season repeats them in every row.
    teams: HashMap<[String; 2], Option<i32>>,
}

impl<'a> Headings<'a> {
    pub(super) fn new(tables: &[Vec<Cells>], directory: &'a Directory, season: &Season) -> Self {
        let texts = Vec::from_iter(BTreeSet::from_iter(tables.iter().flatten().map(|row| row.get(Column::Date))));
        let mut calendar = Vec::from_iter(season.weeks.iter().filter_map(|week| Some((week.date?, week.number))));
        let order = Order::of(&texts, &Vec::from_iter(calendar.iter().map(|&(date, _)| date)));
        if season.weeks.is_empty() {
            let dates = BTreeSet::from_iter(texts.iter().filter_map(|text| order.read(text).ok()));
            calendar.extend(dates.into_iter().zip(1..=999));
        }
        Self { directory, order, present: Heading::default(), calendar, teams: HashMap::new() }
    }

    pub(super) fn begin(
        &mut self,
        section: &Section,
        rows: &[Cells],
        import: &Import,
        season: &Season,
        report: &mut Report,
    ) {
        if section.is_first {
            let name = section.file.rsplit(['/', '\\']).next().unwrap_or_default();
            self.present = Heading::default();
            self.title(name.rsplit_once('.').map_or(name, |(stem, _)| stem), season);
            self.present.week = import.week.or(self.present.week);
            self.present.bowler =
                import.bowler.as_ref().and_then(|it| self.directory.with_key(it)).or(self.present.bowler);
            section.sheet().into_iter().for_each(|sheet| self.title(sheet, season));
        }
        let given = self.present.week.filter(|_| section.is_first);
        section.titles.iter().for_each(|title| self.title(title, season));
        if let Some((given, titled)) = given.zip(self.present.week).filter(|(given, titled)| given != titled) {
            let message = format!("a title says week {titled}, which is taken in place of week {given}");
            report.warn(section.at().remark("WEEK_DIFFERS", "", message));
        }
        // Such a title says only how far the sheet goes.
        let dates = rows.iter().map(|row| row.get(Column::Date)).filter(|date| !date.is_empty());
        if BTreeSet::from_iter(dates).len() > 1 {
            self.present.week = None;
        }
    }

    pub(super) fn title(&mut self, text: &str, season: &Season) {
        let known = Vec::from_iter(self.calendar.iter().map(|&(date, _)| date));
        let (was, date) = (self.present, Order::of(&[text], &known).read(text));
        // A date at the top may be that of the printing. One among the rows begins another night.
        let is_night = Order::could_read(text) && (was.is_used || was.week.is_none());
        let week = title::week(text).or(if is_night { date.ok().and_then(|it| self.week_of(it)) } else { was.week });
        let team = match title::team(text, season) {
            Some(TeamName::Number(number, _)) => Some(number).filter(|&number| number != SUBSTITUTES),
            _ => was.team.filter(|_| !was.is_used),
        };
        let bowler = match self.directory.named(text.rsplit(':').next().unwrap_or_default())[..] {
            [bowler] => Some(bowler),
            _ => was.bowler.filter(|_| !was.is_used),
        };
        self.present = Heading { week, team, bowler, is_used: false };
    }

    /// The one that a row names, or else its heading's.
    pub(super) fn team(&mut self, row: &Cells, season: &Season) -> Result<Option<i32>, Remark> {
        let unknown = |name: &str| Err(row.at.remark("UNKNOWN_TEAM", name, "is not a team of this league"));
        let named = match self.teams.entry([Column::TeamNumber, Column::Team].map(|it| row.get(it).to_owned())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(match row.team(season)? {
                Some(TeamName::Number(SUBSTITUTES, _)) | None => None,
                Some(TeamName::Number(number, _)) => Some(number),
                Some(TeamName::Name(name)) => return unknown(&name),
            }),
        };
        let team = named.or(self.present.team);
        team.filter(|&number| season.team(number).is_none()).map_or(Ok(team), |number| unknown(&number.to_string()))
    }

    fn week_of(&self, date: Date) -> Option<i32> {
        self.calendar.iter().find(|(day, _)| *day == date).map(|&(_, week)| week)
    }

    /// A row's week, and its date if it has one.
    pub(super) fn week(&mut self, row: &Cells, report: &mut Report) -> Result<(i32, Option<Date>), Remark> {
        self.present.is_used = true;
        let text = row.get(Column::Date);
        let date = (!is_blank(text)).then(|| self.order.read(text));
        let titled = self.present.week.filter(|_| !row.has(Column::Week));
        let Some(week) = row.week()?.or(titled).or_else(|| self.week_of(date?.ok()?)) else {
            let (cell, message) = match date {
                Some(date) => (text, date.err().unwrap_or("is the date of no week; add a Week column")),
                None if row.has(Column::Week) => ("", "the row's week is empty"),
                None => ("", "the row names no week; add a Week column, or choose the week"),
            };
            return Err(row.at.remark("MISSING_WEEK", cell, message));
        };
        Week::check_number("the week", week).map_err(|fault| row.at.remark("INVALID_CELL", "", fault))?;
        if let Some(Err(why)) = date
            && report.warnings.iter().all(|known| known.cell != text)
        {
            report.warn(row.at.remark("DATE_IGNORED", text, why));
        }
        Ok((week, date.and_then(Result::ok)))
    }
}
