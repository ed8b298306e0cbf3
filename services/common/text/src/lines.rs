//! Cuts a stream of text into lines.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    ops::Range,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::unmarked;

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
        let (input, buffer) = (decoded(input)?, vec![0; max_bytes + READ_AHEAD_BYTES]);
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
        // A byte order mark may start any line, since files get joined together.
        Ok(Some(bytes.map(|bytes| unmarked::line(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)))))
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

fn decoded<'a>(input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut input = BufReader::new(input);
    let encoding = match input.fill_buf()? {
        // A terminal reports the end of its input only once.
        [] => return Ok(Box::new(io::empty())),
        // The decoder would wait for a third byte, which a typed line, or a device's, may not have.
        [1..=127] | [1..=255, b'\n' | b'\r'] => return Ok(Box::new(input)),
        head => unmarked::utf16(head),
    };
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).utf8_passthru(true).build(input)))
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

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
            for step in [2, 3, 5, 1000] {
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
    fn a_row_of_marks_in_windows_1252_is_read_though_it_has_no_words() {
        let text = "×7/9–×–88/–6×××81";
        let bytes = WINDOWS_1252.encode(text).0;
        assert_eq!(Lines::new(&*bytes, 100).unwrap().read().unwrap(), Some(Ok(text.into())));
    }

    #[test]
    fn an_endless_line_is_refused_without_reading_it_all() {
        assert_eq!(Lines::new(io::repeat(b'1'), 4).unwrap().read().unwrap(), Some(Err(TooLong)));
    }
}
