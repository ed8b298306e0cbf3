//! Reads lines of text as people save them, in bounded memory: UTF-8, UTF-16 or Windows-1252, with LF, CRLF or CR.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

use std::{
    borrow::Cow,
    io::{self, Cursor, Read},
    ops::Range,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

const READ_AHEAD_BYTES: usize = 64 << 10;

/// The lines of a file or a pipe. It never waits for more input than the line that it gives.
pub struct Lines<'a> {
    input: Box<dyn Read + Send + 'a>,
    max_bytes: usize,
    buffer: Vec<u8>,
    unread: Range<usize>,
    number: u64,
    ended: bool,
    /// The last line ended in a CR at the end of the buffer, so an LF may still belong to it.
    after_cr: bool,
    /// The last line was too long, and its rest is still to be passed over.
    overran: bool,
}

/// A line over the limit. The next read goes on after it.
#[derive(Debug, PartialEq)]
pub struct TooLong;

impl<'a> Lines<'a> {
    /// Reads lines of up to `max_bytes` from `input`, which needs no buffer.
    pub fn new(input: impl Read + Send + 'a, max_bytes: usize) -> io::Result<Self> {
        let (input, buffer) = (without_utf16(input)?, vec![0; max_bytes + READ_AHEAD_BYTES]);
        Ok(Self { input, max_bytes, buffer, unread: 0..0, number: 0, ended: false, after_cr: false, overran: false })
    }

    /// The next line, without its end; `None` after the last.
    pub fn read(&mut self) -> io::Result<Option<Result<Cow<'_, str>, TooLong>>> {
        let line = loop {
            let (start, end) = (self.unread.start, memchr::memchr2(b'\n', b'\r', self.buffered()));
            let length = end.unwrap_or(self.unread.len());
            let is_rest = self.overran;
            if end.is_none() && !self.ended && (is_rest || length <= self.max_bytes) {
                self.unread.start += if is_rest { length } else { 0 };
                self.refill()?;
                continue;
            }
            if self.unread.is_empty() {
                return Ok(None);
            }
            self.pass(length);
            self.overran = end.is_none();
            if !is_rest {
                break start..start + length;
            }
        };
        self.number += 1;
        let bytes = self.buffer.get(line).filter(|bytes| bytes.len() <= self.max_bytes).ok_or(TooLong);
        Ok(Some(bytes.map(|bytes| match str::from_utf8(bytes) {
            // On any line, since files get joined together.
            Ok(text) => text.trim_start_matches('\u{FEFF}').into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        })))
    }

    /// The number of the last line read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What has been read ahead. It begins at a line's start, and may end anywhere.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        self.buffer.get(self.unread.clone()).unwrap_or_default()
    }

    /// Passes over whole lines of [`buffered`](Self::buffered) that the caller has read by itself.
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.unread.start += bytes;
        self.number += lines;
    }

    fn pass(&mut self, length: usize) {
        let ending = self.buffered().get(length..).unwrap_or_default();
        let (after_cr, ending) = (ending == b"\r", if ending.starts_with(b"\r\n") { 2 } else { ending.len().min(1) });
        self.after_cr = after_cr;
        self.unread.start += length + ending;
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        let count = read_some(&mut self.input, self.buffer.get_mut(self.unread.end..).unwrap_or_default())?;
        (self.unread.end, self.ended) = (self.unread.end + count, count == 0);
        self.unread.start += usize::from(std::mem::take(&mut self.after_cr) && self.buffered().starts_with(b"\n"));
        Ok(())
    }
}

fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// Recodes UTF-16 as UTF-8, and leaves anything else alone.
fn without_utf16<'a>(mut input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut head = vec![0; 128];
    let count = read_some(&mut input, &mut head)?;
    head.truncate(count);
    if count == 1 && head != b"\n" {
        input.by_ref().take(1).read_to_end(&mut head)?;
    }
    // A terminal reports the end of its input only once.
    let (encoding, rest) = (utf16(&head), input.take(if count == 0 { 0 } else { u64::MAX }));
    let whole = Cursor::new(head).chain(rest);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives at most so many bytes a read.
    struct Trickle<'a>(&'a [u8], u64);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(self.1).read(buffer)
        }
    }

    #[test]
    fn lines_are_the_same_in_any_encoding_however_the_input_is_cut() {
        let text = "1\r\né\r\r\n123456789\r\n1234\n\n12345\rend";
        let utf16 = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let marked = format!("\u{FEFF}{text}");
        let windows = WINDOWS_1252.encode(text).0.into_owned();
        for bytes in [text.into(), windows, utf16(u16::to_le_bytes, &marked), utf16(u16::to_be_bytes, text)] {
            for step in [1, 2, 3, 5, 1000] {
                let (mut lines, mut read) = (Lines::new(Trickle(&bytes, step), 4).unwrap(), Vec::new());
                while let Some(line) = lines.read().unwrap() {
                    read.push(line.map_or("too long".into(), Cow::into_owned));
                }
                assert_eq!(read, ["1", "é", "", "too long", "1234", "", "too long", "end"], "{step}: {bytes:?}");
                assert_eq!(lines.number(), 8);
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused_without_reading_it_all() {
        assert_eq!(Lines::new(io::repeat(b'1'), 4).unwrap().read().unwrap(), Some(Err(TooLong)));
    }
}
