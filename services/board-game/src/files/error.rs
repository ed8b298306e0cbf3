//! What can be wrong with a file.

use std::{fmt, io};

use crate::rules::{Money, Overflow};

/// Room for a row that a spreadsheet has padded to its last column.
pub(super) const MAX_LINE: usize = 64 * 1024;

/// A file that cannot be played. It is shown as `file:line: cause; expected …`.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {fault}")]
pub struct FileError {
    pub(crate) file: String,
    pub(super) line: u64,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("the line is too long; expected at most {MAX_LINE} bytes")]
    LineTooLong,
    #[error("the file is empty; expected a header with {0}")]
    Empty(&'static str),
    #[error("the header is missing; expected {expected}, found {found}")]
    NoHeader { found: Quoted, expected: &'static str },
    #[error("{found} has {count} field{}; expected {expected}", if *count == 1 { "" } else { "s" })]
    Fields { found: Quoted, count: usize, expected: String },
    #[error("the {name} is {found}; expected {expected}")]
    Value { name: &'static str, found: Quoted, expected: String },
    #[error("the {name} {found} {cause}")]
    Amount { name: &'static str, found: Quoted, cause: AmountError },
    #[error("position {position} is already on line {first}; expected each position once")]
    RepeatedPosition { position: usize, first: u64 },
    #[error("position {position} is past the end, and {missing} is missing; expected each of 1 to {squares} once")]
    MissingPosition { position: usize, missing: usize, squares: usize },
    #[error("the start is already on line {first}; expected only one square of kind 1")]
    SecondStart { first: u64 },
    #[error("the board has no start; expected one square of kind 1")]
    NoStart,
    #[error(transparent)]
    Overflow(#[from] Overflow),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum AmountError {
    #[error("is not a number; expected one such as 150 or 150.50")]
    NotANumber,
    #[error("is negative; expected 0 or more")]
    Negative,
    #[error("is ambiguous, as its mark may be for thousands or decimals; expected a form such as 1000 or 1.00")]
    Ambiguous,
    #[error("has too many decimals; expected at most two")]
    TooPrecise,
    #[error("is too large; expected at most {}", Money::from_cents(i64::MAX))]
    TooLarge,
}

/// Text from a file, shown escaped and cut short.
#[derive(Debug)]
pub(super) struct Quoted(String);

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        let mut chars = text.chars();
        let shown: String = chars.by_ref().take(40).collect();
        Self(if chars.next().is_some() { shown + "…" } else { shown })
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
