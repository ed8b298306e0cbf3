//! Lines of text from a file of any length, in bounded memory.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Cursor, Read},
};

use anyhow::anyhow;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_LINE_BYTES: usize = 1024;

/// A line's number, and its text unless it is too long.
type Line<'text> = (u64, anyhow::Result<Cow<'text, str>>);

/// Reads UTF-8, UTF-16 or Windows-1252, with lines that end in LF, CRLF or CR.
pub(super) struct Lines {
    input: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: u64,
    after_cr: bool,
}

impl Lines {
    pub(super) fn new(mut input: impl Read + 'static) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        // Without a byte order mark, the zero half of an ASCII character gives UTF-16 away.
        let encoding = match start.as_slice() {
            [0xFF, 0xFE] | [_, 0] => Some(UTF_16LE),
            [0xFE, 0xFF] | [0, _] => Some(UTF_16BE),
            _ => None,
        };
        let whole = Cursor::new(start).chain(input);
        let decoded: Box<dyn Read> = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
            None => Box::new(whole),
        };
        Ok(Self { input: BufReader::new(decoded), line: Vec::new(), number: 0, after_cr: false })
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        if !self.read_line()? {
            return Ok(None);
        }
        self.number += 1;
        let text = match str::from_utf8(&self.line) {
            _ if self.line.len() > MAX_LINE_BYTES => {
                Err(anyhow!("the line is longer than {MAX_LINE_BYTES} bytes; give one game a line"))
            }
            // On any line, since files get joined together.
            Ok(text) => Ok(text.trim_start_matches('\u{FEFF}').into()),
            Err(_) => Ok(WINDOWS_1252.decode_without_bom_handling(&self.line).0),
        };
        Ok(Some((self.number, text)))
    }

    /// Whether the next line is still to be read from the input.
    pub(super) fn may_wait(&self) -> bool {
        !self.input.buffer().iter().skip(1).any(is_line_end)
    }

    /// Keeps just enough of a line to tell that it is too long. False at the end of the input.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        if self.after_cr && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        loop {
            let chunk = self.input.fill_buf()?;
            if chunk.is_empty() {
                return Ok(!self.line.is_empty());
            }
            let length = chunk.iter().position(is_line_end).unwrap_or(chunk.len());
            let ending = chunk.get(length).copied();
            self.line.extend(chunk.iter().take(length.min(MAX_LINE_BYTES + 1 - self.line.len())));
            self.input.consume(length + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.after_cr = ending == b'\r';
                return Ok(true);
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
