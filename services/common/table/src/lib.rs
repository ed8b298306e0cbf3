//! Reads the rows of CSV, TSV and xlsx files as people save them, in bounded memory, and writes such files. It knows
//! nothing of bowling.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod delimited;
mod formula;
mod heading;
mod row;
mod workbook;
mod write;

use std::{
    io::{self, BufRead, BufReader, Read},
    vec,
};

pub use formula::{guard, unguard};
pub use heading::words;
pub use row::{Place, Row};
pub use write::{Cell, Format, write};

use self::delimited::Delimited;

/// Why a file cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not text or an xlsx workbook; save it as CSV or xlsx")]
    NotText,
    #[error("it is an old .xls workbook, or one with a password; save it as xlsx with none, or as CSV")]
    OldWorkbook,
    #[error("it is a zip file, but no xlsx workbook or a damaged one; save it again, as xlsx or CSV")]
    BadWorkbook,
    #[error("the workbook {0}; save its sheets as CSV, which may be of any length")]
    LargeWorkbook(&'static str),
}

/// A row that is longer than [`MAX_ROW_BYTES`]. The next read goes on after it.
#[derive(Debug, PartialEq)]
pub struct TooLong(pub Place);

/// The bound on one row's text.
pub const MAX_ROW_BYTES: usize = 16 << 10;

/// The rows of a file, whose kind is told by its first bytes. Text streams; a workbook is read whole.
pub struct Table<'a>(Source<'a>);

enum Source<'a> {
    Text(Box<Delimited<'a>>),
    Workbook(vec::IntoIter<Result<Row, TooLong>>),
}

impl<'a> Table<'a> {
    /// `input` needs no buffer.
    pub fn open(input: impl Read + Send + 'a) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        Ok(Self(match input.fill_buf()? {
            // A terminal reports the end of its input only once.
            [] => Source::Workbook(vec::IntoIter::default()),
            [b'P', b'K', 3, 4, ..] => Source::Workbook(workbook::rows(input)?.into_iter()),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(Error::OldWorkbook),
            _ => Source::Text(Box::new(Delimited::new(input)?)),
        }))
    }

    /// The next row that has something in it; `None` after the last.
    pub fn read(&mut self) -> Result<Option<Result<Row, TooLong>>, Error> {
        match &mut self.0 {
            Source::Text(text) => text.read(),
            Source::Workbook(rows) => Ok(rows.next()),
        }
    }

    /// Cuts all later rows at the separator of the last one, which the caller knows for a header. Until then, each row
    /// is cut at the separator that it has most of.
    pub fn keep_separator(&mut self) {
        if let Source::Text(text) = &mut self.0 {
            text.keep_separator();
        }
    }

    /// Whether the next read may have to wait for input.
    pub fn may_wait(&self) -> bool {
        matches!(&self.0, Source::Text(text) if text.may_wait())
    }
}
