//! Turns bytes into numbered lines, whatever the encoding and the line ends, in a buffer of fixed size.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Cursor, Read},
    ops::Range,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{FileError, error::Fault, row};

/// Room for a row that a spreadsheet has padded to its last column.
pub(super) const MAX_LINE: usize = 64 * 1024;

/// A file to read.
pub struct Input<'a> {
    name: &'a str,
    reader: Box<dyn Read + 'a>,
}

impl<'a> Input<'a> {
    /// Errors and warnings call the file `name`. The reader needs no buffer.
    pub fn new(name: &'a str, reader: impl Read + 'a) -> Self {
        Self { name, reader: Box::new(reader) }
    }
}

/// A line that is not blank, without its padding.
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

pub(super) struct Lines<'a> {
    input: Input<'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ended: bool,
    lines_read: u64,
    warnings: &'a mut Vec<String>,
}

impl<'a> Lines<'a> {
    pub(super) fn open(Input { name, reader }: Input<'a>, warnings: &'a mut Vec<String>) -> Result<Self, FileError> {
        let unreadable = |error| FileError { file: name.to_owned(), line: 1, fault: Fault::Unreadable(error) };
        let input = Input { name, reader: without_utf16(reader).map_err(unreadable)? };
        Ok(Self { input, buffer: vec![0; 2 * MAX_LINE], unread: 0..0, ended: false, lines_read: 0, warnings })
    }

    pub(super) fn error(&self, line: u64, fault: impl Into<Fault>) -> FileError {
        FileError { file: self.input.name.to_owned(), line, fault: fault.into() }
    }

    /// Each kind of warning is given once a file, which bounds them.
    pub(super) fn warn(&mut self, line: u64, warning: impl Display) {
        self.warnings.push(format!("{}:{line}: {warning}", self.input.name));
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, FileError> {
        while let Some((length, with_end)) = self.find_line().map_err(|fault| self.error(self.lines_read + 1, fault))? {
            let bytes = self.buffered().get(..length).unwrap_or_default();
            let text =
                str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed);
            let text = row::unpad(&text).to_owned();
            let number = self.consume(with_end, 1);
            if !text.is_empty() {
                return Ok(Some(Line { number, text }));
            }
        }
        Ok(None)
    }

    /// What has been read ahead. It begins at a line's start, and may end anywhere.
    pub(super) fn buffered(&self) -> &[u8] {
        self.buffer.get(self.unread.clone()).unwrap_or_default()
    }

    /// Passes over whole lines of [`Self::buffered`], and gives the number of the last.
    pub(super) fn consume(&mut self, bytes: usize, lines: u64) -> u64 {
        self.unread.start += bytes;
        self.lines_read += lines;
        self.lines_read
    }

    /// Buffers the next line, and gives its length without and with its line end.
    fn find_line(&mut self) -> Result<Option<(usize, usize)>, Fault> {
        loop {
            let buffered = self.buffered();
            let length = memchr::memchr2(b'\n', b'\r', buffered).unwrap_or(buffered.len());
            match buffered.get(length..).unwrap_or_default() {
                _ if length > MAX_LINE => return Err(Fault::LineTooLong),
                [] | [b'\r'] if !self.ended => self.refill().map_err(Fault::Unreadable)?,
                [] => return Ok((length > 0).then_some((length, length))),
                [b'\r', b'\n', ..] => return Ok(Some((length, length + 2))),
                _ => return Ok(Some((length, length + 1))),
            }
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        match self.input.reader.read(self.buffer.get_mut(self.unread.end..).unwrap_or_default()) {
            Ok(0) => self.ended = true,
            Ok(count) => self.unread.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Recodes UTF-16 as UTF-8, and leaves anything else alone.
fn without_utf16<'a>(mut reader: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    reader.by_ref().take(128).read_to_end(&mut head)?;
    let encoding = utf16(&head);
    let whole = Cursor::new(head).chain(reader);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

/// Without a byte order mark, UTF-16 shows itself by the zero half of each digit and letter.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let most = |test: fn(&&[u8; 2]) -> bool| 2 * units.iter().filter(test).count() > units.len();
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if most(|unit| matches!(unit, [1..=255, 0])) => Some(UTF_16LE),
        _ if most(|unit| matches!(unit, [0, 1..=255])) => Some(UTF_16BE),
        _ => None,
    }
}
