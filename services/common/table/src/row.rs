//! A row, and where it is.

use std::{fmt, sync::Arc};

use boliche_text::is_padding;
use csv::StringRecord;

/// Where a row is, as `12` or `Week 1:12`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Its sheet, in a workbook that has several.
    pub sheet: Option<Arc<str>>,
    /// Its line or row, from 1.
    pub number: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet.iter().try_for_each(|sheet| write!(f, "{}:", sheet.escape_debug()))?;
        self.number.fmt(f)
    }
}

/// A row, both whole and cut into cells.
#[derive(Clone, Debug)]
pub struct Row {
    /// Where it begins.
    pub place: Place,
    /// As it is in a text file. A workbook's row is its cells with commas between them.
    pub text: String,
    pub(crate) cells: StringRecord,
}

impl Row {
    /// Its cells without their padding, up to the last that is not empty.
    pub fn cells(&self) -> Vec<&str> {
        let mut cells = Vec::from_iter(self.cells.iter().map(unpad));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.chars().all(|c| is_padding(c) || matches!(c, ',' | ';' | '|' | '"' | '，'))
    }
}

/// CSV takes quotes for what they are only if no space comes before them.
fn unpad(cell: &str) -> &str {
    let cell = cell.trim_matches(is_padding);
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
