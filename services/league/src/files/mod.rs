//! A league's files: its rules, its roster and its scores, as CSV, TSV or xlsx.

mod cell;
mod column;
mod date;
mod export;
mod heading;
mod line_up;
mod names;
mod pairing;
mod report;
mod roster;
mod roster_teams;
mod row;
mod scores;
mod section;
mod settings;
#[cfg(test)]
mod tests;
mod title;

pub(crate) use self::{
    column::{Column, Kind},
    export::export,
    report::{Remark, Report},
};
use crate::rules::Season;

pub(crate) const MAX_FILES: usize = 64;

pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) content: Vec<u8>,
}

/// Some files, and what their scores are about if they do not say.
#[derive(Default)]
pub(crate) struct Import {
    pub(crate) files: Vec<File>,
    pub(crate) week: Option<i32>,
    /// A key.
    pub(crate) bowler: Option<String>,
}

impl Import {
    /// If the report has errors, the season is half changed and must be dropped.
    pub(crate) fn apply(&self, season: &mut Season) -> Report {
        let mut report = Report::default();
        let sections = section::read(&self.files, &mut report);
        let of_kind = |kind| Vec::from_iter(sections.iter().filter(|section| section.kind == kind));
        settings::import(&of_kind(Kind::Rules), season, &mut report);
        let with_games = sections.iter().any(|section| section.has(Column::Game(1)));
        roster::import(&of_kind(Kind::Roster), with_games, season, &mut report);
        // A roster's faults would all come again as unknown names.
        if report.errors.is_empty() {
            let entries = scores::read(&of_kind(Kind::Scores), self, season, &mut report);
            pairing::enter(&entries, season, &mut report);
        }
        report
    }
}
