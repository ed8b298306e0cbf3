//! The rows of a text file.

use std::{
    collections::VecDeque,
    io::{self, Cursor, Read, SeekFrom},
    mem,
};

use boliche_text::{Lines, is_padding};
use csv::{Position, ReaderBuilder, StringRecord};

use crate::{Error, MAX_ROW_BYTES, Place, Row, TooLong};

/// In a tie, the later one wins, since a comma is also written within cells.
const SEPARATORS: [u8; 4] = *b"|,;\t";

/// A quote that stays open for longer is taken for a stray one.
const MAX_ROW_LINES: usize = 16;

type Line = (u64, Option<String>);

pub(crate) struct Delimited<'a> {
    lines: Lines<'a>,
    /// Lines that were read in search of a closing quote.
    ahead: VecDeque<Line>,
    /// That of the last row.
    separator: u8,
    kept: Option<u8>,
    /// One for each separator met, since a parser is slow to build.
    parsers: Vec<(u8, csv::Reader<Cursor<Vec<u8>>>)>,
}

impl<'a> Delimited<'a> {
    pub(crate) fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        let lines = Lines::new(input, MAX_ROW_BYTES)?;
        Ok(Self { lines, ahead: VecDeque::new(), separator: b',', kept: None, parsers: Vec::new() })
    }

    pub(crate) fn read(&mut self) -> Result<Option<Result<Row, TooLong>>, Error> {
        while let Some((number, line)) = self.ahead.pop_front().map_or_else(|| self.line(), |line| Ok(Some(line)))? {
            let place = Place { sheet: None, number };
            let Some(mut text) = line else { return Ok(Some(Err(TooLong(place)))) };
            if let Some(declared) = declared_separator(&text) {
                self.kept = Some(declared);
                continue;
            }
            self.separator = self.kept.unwrap_or_else(|| commonest_separator(&text));
            self.close_quote(&mut text)?;
            let mut cells = self.cut(&text)?;
            // A row that lands in one cell was quoted whole, or comes from a file with another separator.
            if let Some(whole) = cells.get(0).filter(|_| cells.iter().skip(1).all(str::is_empty)) {
                let own = commonest_separator(whole);
                if whole.matches(char::from(own)).count() > 2 {
                    self.separator = own;
                    cells = self.cut(whole)?;
                }
            }
            let row = Row { place, cells, text };
            if !row.is_empty() {
                return Ok(Some(Ok(row)));
            }
        }
        Ok(None)
    }

    pub(crate) fn keep_separator(&mut self) {
        self.kept = Some(self.separator);
    }

    pub(crate) fn may_wait(&self) -> bool {
        // Empty rows are passed over, so they do not end a wait.
        let unread = self.lines.buffered().iter().skip_while(|byte| !byte.is_ascii_alphanumeric());
        !unread.into_iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Its text is `None` if it is too long.
    fn line(&mut self) -> Result<Option<Line>, Error> {
        let number = self.lines.number() + 1;
        match self.lines.read()? {
            Some(Ok(text)) if number <= 10 && text.matches('\0').count() > 2 => Err(Error::NotText),
            line => Ok(line.map(|text| (number, text.ok().map(|text| text.trim_end_matches('\u{1A}').to_owned())))),
        }
    }

    /// Adds the lines that a quoted cell runs on to.
    fn close_quote(&mut self, text: &mut String) -> Result<(), Error> {
        let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
        let opens_a_cell = |(before, _): (&str, &str)| {
            before.ends_with(char::from(self.separator)) || before.is_empty() && self.kept.is_some()
        };
        if !(is_odd(text) && text.replace("\"\"", "").rsplit_once('"').is_some_and(opens_a_cell)) {
            return Ok(());
        }
        let mut joined = text.clone();
        for index in 0..MAX_ROW_LINES {
            if index == self.ahead.len() {
                let line = self.line()?;
                self.ahead.extend(line);
            }
            let Some((_, Some(line))) = self.ahead.get(index) else { break };
            joined.extend(["\n", line]);
            if joined.len() > MAX_ROW_BYTES {
                break;
            }
            if !is_odd(&joined) && !ends_within_a_cell(&joined, self.separator) {
                self.ahead.drain(..=index);
                *text = mem::take(&mut joined);
                break;
            }
        }
        Ok(())
    }

    fn cut(&mut self, text: &str) -> io::Result<StringRecord> {
        let (separator, mut cells) = (self.separator, StringRecord::with_capacity(text.len(), 32));
        if self.parsers.iter().all(|(each, _)| *each != separator) {
            let mut format = ReaderBuilder::new();
            format.delimiter(separator).has_headers(false).flexible(true);
            self.parsers.push((separator, format.from_reader(Cursor::default())));
        }
        for (_, parser) in self.parsers.iter_mut().filter(|(each, _)| *each == separator) {
            text.as_bytes().clone_into(parser.get_mut().get_mut());
            parser.seek_raw(SeekFrom::Start(0), Position::new())?;
            parser.read_record(&mut cells)?;
        }
        Ok(cells)
    }
}

/// Whether the last line's first lone quote opens a cell of its own, and so closes none.
fn ends_within_a_cell(text: &str, separator: u8) -> bool {
    let last = text.rsplit('\n').next().unwrap_or_default().replace("\"\"", "");
    last.split_once('"').is_some_and(|(_, after)| after.bytes().next().is_some_and(|byte| byte != separator))
}

/// Excel's `sep=;`, which a spreadsheet that saved it again may have quoted and padded with empty cells.
fn declared_separator(line: &str) -> Option<u8> {
    let (word, rest) = line.trim_start_matches(|c| is_padding(c) || c == '"').split_at_checked(4)?;
    word.eq_ignore_ascii_case("sep=").then(|| rest.bytes().next().filter(u8::is_ascii).unwrap_or(b','))
}

fn commonest_separator(line: &str) -> u8 {
    let unquoted = || line.split('"').step_by(2).flat_map(str::bytes);
    SEPARATORS.into_iter().max_by_key(|&wanted| unquoted().filter(|&byte| byte == wanted).count()).unwrap_or(b',')
}
