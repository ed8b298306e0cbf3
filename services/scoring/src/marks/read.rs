//! Reads marks as people type them.

use std::{mem, str::Chars};

use crate::{
    Ball, Cause, Error, Game, Mark, NextBall, Rules,
    rules::{FRAMES, PINS},
};

/// Several times the longest game, however it is spaced.
pub(crate) const MAX_BYTES: usize = 1024;

pub(crate) fn read(rules: Rules, text: &str) -> Result<Game, Error> {
    if text.len() > MAX_BYTES {
        return Err(Cause::MarksTooLong.into());
    }
    let mut reader =
        Reader { game: Game::new(rules), rest: text.chars(), gap: Gap::Frame, in_brackets: false, seen_blank: false };
    match reader.read_all() {
        Ok(()) => Ok(reader.game),
        Err(cause) => Err(reader.game.refuse(cause)),
    }
}

/// What lies between two marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    /// A separator within brackets.
    Ball,
    /// A bracket, or a separator outside them.
    Frame,
}

struct Reader<'text> {
    game: Game,
    rest: Chars<'text>,
    gap: Gap,
    in_brackets: bool,
    seen_blank: bool,
}

impl Reader<'_> {
    fn read_all(&mut self) -> Result<(), Cause> {
        while let Some(found) = self.rest.next() {
            match plain(found) {
                bracket @ ('[' | ']') if self.in_brackets == (bracket == '[') => return Err(Cause::MisplacedBracket),
                '[' | ']' => (self.in_brackets, self.gap) = (!self.in_brackets, Gap::Frame),
                ' ' => self.gap = self.gap.max(if self.in_brackets { Gap::Ball } else { Gap::Frame }),
                '_' => self.seen_blank = true,
                _ => self.read_ball(found)?,
            }
        }
        if self.in_brackets { Err(Cause::MisplacedBracket) } else { Ok(()) }
    }

    fn read_ball(&mut self, found: char) -> Result<(), Cause> {
        let gap = mem::replace(&mut self.gap, Gap::None);
        let (mark, split) = self.read_mark(found, gap)?;
        let next = self.game.next_ball().ok_or(Cause::GameOver)?;
        self.check_place(next, gap)?;
        let expected = next.clearing_mark();
        let ball = match mark {
            Mark::Foul => Ball::foul(),
            Mark::Count(pins) => Ball { split, ..Ball::new(pins) },
            Mark::Strike | Mark::Spare if mark == expected => Ball::new(next.pins_standing()),
            Mark::Strike | Mark::Spare => return Err(Cause::WrongMark { found: mark, expected }),
        };
        self.game.roll(ball).map_err(|error| error.cause())
    }

    /// Checks that the text cuts the frames where the balls do.
    fn check_place(&self, next: NextBall, gap: Gap) -> Result<(), Cause> {
        match (next.ball(), gap) {
            (2.., Gap::Frame) if next.frame() < FRAMES => Err(Cause::ShortFrame),
            (1, Gap::None | Gap::Ball) if self.in_brackets => Err(Cause::MisplacedBracket),
            _ if self.seen_blank => Err(Cause::BallAfterBlank),
            _ => Ok(()),
        }
    }

    /// The mark that starts with `found`, and whether it is written as a split.
    fn read_mark(&mut self, found: char, gap: Gap) -> Result<(Mark, bool), Cause> {
        Ok(match plain(found) {
            'X' => (Mark::Strike, false),
            '/' => (Mark::Spare, false),
            'F' => (Mark::Foul, false),
            '-' | 'G' => (Mark::Count(0), false),
            '1' if self.at_closing_zero() => (self.read_one_or_ten(gap)?, false),
            digit @ '0'..='9' => (count(digit, '0'), self.skip('*')),
            circled @ '①'..='⑨' => (count(circled, '\u{245F}'), true),
            opener @ ('S' | '(') => match self.rest.next().map(plain) {
                Some(digit @ '0'..='9') if opener == 'S' || self.skip(')') => (count(digit, '0'), true),
                _ => return Err(Cause::MalformedSplit),
            },
            '*' | ')' => return Err(Cause::MalformedSplit),
            _ => return Err(Cause::UnknownMark { found }),
        })
    }

    /// Whether a `0` comes next, and no mark touches it on the right.
    fn at_closing_zero(&self) -> bool {
        let mut ahead = self.rest.clone().map(plain);
        ahead.next() == Some('0') && matches!(ahead.next(), None | Some(' ' | '[' | ']'))
    }

    /// `10` is a count only for a third ball at a full rack, which has no other mark.
    fn read_one_or_ten(&mut self, gap: Gap) -> Result<Mark, Cause> {
        let ten = Mark::Count(PINS);
        if self.game.next_ball().is_some_and(|next| next.clearing_mark() == ten) {
            self.rest.next();
            Ok(ten)
        } else if gap == Gap::None {
            Ok(Mark::Count(1))
        } else {
            Err(Cause::AmbiguousTen)
        }
    }

    fn skip(&mut self, wanted: char) -> bool {
        self.rest.clone().next().map(plain) == Some(wanted) && self.rest.next().is_some()
    }
}

fn count(digit: char, zero: char) -> Mark {
    Mark::Count(u8::try_from(u32::from(digit) - u32::from(zero)).unwrap_or(u8::MAX))
}

/// One spelling for what keyboards and word processors spell in several. Every separator becomes a space.
fn plain(found: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = match found {
        '！'..='～' => char::from_u32(u32::from(found) - FULL_WIDTH_OFFSET).unwrap_or(found),
        _ => found,
    };
    match narrow {
        ',' | ';' | '|' => ' ',
        '×' => 'X',
        '‐'..='–' | '−' => '-',
        _ if narrow.is_whitespace() => ' ',
        _ => narrow.to_ascii_uppercase(),
    }
}
