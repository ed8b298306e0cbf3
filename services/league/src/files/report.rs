//! How files were understood, and what is wrong with them.

use std::{collections::HashSet, fmt};

use super::{Column, Kind};
use crate::rules::{Bowler, MAX_BOWLERS};

const MAX_REMARKS: usize = 100;
const MAX_HEADERS: usize = 20;
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(crate) headers: Vec<Header>,
    pub(crate) names: Vec<NameReading>,
    pub(crate) errors: Vec<Remark>,
    pub(crate) warnings: Vec<Remark>,
    listed_names: HashSet<(String, String)>,
}

#[derive(Debug)]
pub(crate) struct Header {
    pub(crate) file: String,
    pub(crate) row: String,
    pub(crate) kind: Kind,
    pub(crate) columns: Vec<(String, Option<Column>)>,
}

#[derive(Debug)]
pub(crate) struct NameReading {
    pub(crate) written: String,
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) added: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    pub(crate) file: String,
    /// Empty for the whole file.
    pub(crate) row: String,
    pub(crate) reason: &'static str,
    pub(crate) cell: String,
    pub(crate) message: String,
}

/// Where in the files something is.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub(super) file: &'a str,
    pub(super) row: Option<&'a boliche_table::Place>,
}

/// The start of a text from a file, fit to be shown anywhere.
pub(super) fn quoted(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARS).map(|c| if boliche_text::is_control(c) { '\u{FFFD}' } else { c }).collect()
}

impl At<'_> {
    pub(super) fn row(self) -> String {
        self.row.map(|row| quoted(&row.to_string())).unwrap_or_default()
    }

    /// `message` follows the cell in a sentence, or is one if there is no cell.
    pub(super) fn remark(self, reason: &'static str, cell: &str, message: impl fmt::Display) -> Remark {
        let cell = quoted(cell);
        let message = if cell.is_empty() { message.to_string() } else { format!("\"{cell}\" {message}") };
        Remark { file: self.file.to_owned(), row: self.row(), reason, cell, message }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.row.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}: {}", self.file, self.row, self.message)
    }
}

impl Report {
    pub(super) fn error(&mut self, remark: Remark) {
        self.errors.extend((self.errors.len() < MAX_REMARKS).then_some(remark));
    }

    /// Notes the error, if there is one.
    pub(super) fn ok<T>(&mut self, outcome: Result<T, Remark>) -> Option<T> {
        outcome.map_err(|remark| self.error(remark)).ok()
    }

    /// Whether more errors would go unreported, so that there is no use in reading on.
    pub(super) fn is_full(&self) -> bool {
        self.errors.len() >= MAX_REMARKS
    }

    pub(super) fn warn(&mut self, remark: Remark) {
        self.warnings.extend((self.warnings.len() < MAX_REMARKS).then_some(remark));
    }

    pub(super) fn header(&mut self, header: Header) {
        if self.headers.len() < MAX_HEADERS && self.headers.iter().all(|known| known.columns != header.columns) {
            self.headers.push(header);
        }
    }

    pub(super) fn name(&mut self, written: &str, bowler: &Bowler, added: bool) {
        if self.names.len() < MAX_BOWLERS && self.listed_names.insert((quoted(written), bowler.key.clone())) {
            let (key, name) = (bowler.key.clone(), bowler.name.clone());
            self.names.push(NameReading { written: quoted(written), key, name, added });
        }
    }
}
