//! Places in the feed, and pages of it.

use std::{fmt, str::FromStr};

use crate::error::Error;

/// The facts in a full page of a feed that services follow. A consumer knows by a shorter one that it has them all.
pub const WATCH_PAGE_SIZE: u16 = 500;

/// Some facts, oldest first.
pub struct FeedPage<F> {
    /// None means that there are no more yet.
    pub facts: Vec<F>,
    /// Where to go on from.
    pub cursor: String,
}

/// Names one fact, or by default the beginning. A restored database gives positions out again, but not their tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) position: i64,
    pub(crate) tag: i64,
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.position == 0 { Ok(()) } else { write!(f, "{}-{:016x}", self.position, self.tag) }
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(position, tag): (&str, &str)| {
            let position = position.parse().ok().filter(|&position| position > 0)?;
            Some(Self { position, tag: u64::from_str_radix(tag, 16).ok()?.cast_signed() })
        };
        if text.is_empty() {
            Ok(Self::default())
        } else {
            text.split_once('-').and_then(read).ok_or(Error::UnknownCursor)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_reads_back_and_nothing_else_is_one() {
        for (position, tag) in [(0, 0), (1, 0), (7, -1), (i64::MAX, i64::MIN)] {
            let cursor = Cursor { position, tag };
            assert_eq!(cursor.to_string().parse::<Cursor>().unwrap(), cursor);
        }
        for text in ["7", "0-0", "-1-0", "1-", "1-g", "1-1-1", " "] {
            assert!(text.parse::<Cursor>().is_err(), "{text}");
        }
    }
}
