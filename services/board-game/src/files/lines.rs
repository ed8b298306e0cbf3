//! A file's lines that are not blank, and the errors and warnings that point at them.

use std::{fmt::Display, io::Read};

use super::{
    error::{Fault, FileError, MAX_LINE},
    row,
};

/// A file to read.
pub struct Input<'a> {
    name: &'a str,
    reader: Box<dyn Read + Send + 'a>,
}

impl<'a> Input<'a> {
    /// Errors and warnings call the file `name`. The reader needs no buffer.
    pub fn new(name: &'a str, reader: impl Read + Send + 'a) -> Self {
        Self { name, reader: Box::new(reader) }
    }
}

/// A line that is not blank, without its padding.
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

pub(super) struct Lines<'a> {
    name: &'a str,
    pub(super) raw: boliche_text::Lines<'a>,
    warnings: &'a mut Vec<String>,
}

impl<'a> Lines<'a> {
    pub(super) fn open(Input { name, reader }: Input<'a>, warnings: &'a mut Vec<String>) -> Result<Self, FileError> {
        let unreadable = |error| FileError { file: name.to_owned(), line: 1, fault: Fault::Unreadable(error) };
        Ok(Self { name, raw: boliche_text::Lines::new(reader, MAX_LINE).map_err(unreadable)?, warnings })
    }

    pub(super) fn error(&self, line: u64, fault: impl Into<Fault>) -> FileError {
        FileError { file: self.name.to_owned(), line, fault: fault.into() }
    }

    /// Each kind of warning is given once a file, which bounds them.
    pub(super) fn warn(&mut self, line: u64, warning: impl Display) {
        self.warnings.push(format!("{}:{line}: {warning}", self.name));
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, FileError> {
        loop {
            let number = self.raw.number() + 1;
            let text = match self.raw.read() {
                Ok(None) => return Ok(None),
                Ok(Some(Ok(text))) => row::unpad(&text).to_owned(),
                Ok(Some(Err(_))) => return Err(self.error(number, Fault::LineTooLong)),
                Err(error) => return Err(self.error(number, Fault::Unreadable(error))),
            };
            if !text.is_empty() {
                return Ok(Some(Line { number, text }));
            }
        }
    }
}
