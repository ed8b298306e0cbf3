//! Reads one ball's mark.

use std::str::Chars;

use super::{sheet::Sheet, spelling::plain};
use crate::{Ball, Cause, Discipline, Mark, five_pin};

/// A ball as it is written, before it meets the pins.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Written {
    mark: Mark,
    split: bool,
    foul: bool,
}

impl Written {
    pub(super) const MISS: Self = Self::of(Mark::Count(0));

    pub(super) const fn of(mark: Mark) -> Self {
        Self { mark, split: false, foul: false }
    }

    /// The mark that starts with `found`, and may go on in `rest`. A `Result` would halve the reader's speed, so
    /// [`why_not`] gives the cause.
    #[inline(always)]
    pub(super) fn read(discipline: Discipline, found: char, rest: &mut Chars<'_>) -> Option<Self> {
        if discipline == Discipline::FivePin {
            return Self::read_five_pin(found, rest);
        }
        let (mark, split) = match plain(found) {
            digit @ '0'..='9' => (count(digit, '0'), skip(rest, '*')),
            circled @ '①'..='⑨' => (count(circled, '\u{245F}'), true),
            opener @ ('S' | '(') => match rest.next().map(plain) {
                Some(digit @ '0'..='9') if opener == 'S' || skip(rest, ')') => (count(digit, '0'), true),
                _ => return None,
            },
            _ => (common(found)?, false),
        };
        Some(Self { mark, split, foul: false })
    }

    /// Digits that touch are one count, and an `F` that touches a mark is that ball's foul.
    #[inline(always)]
    fn read_five_pin(found: char, rest: &mut Chars<'_>) -> Option<Self> {
        let mark = match plain(found) {
            'H' => Mark::HeadPin,
            'S' => Mark::Split,
            'C' => Mark::ChopOff,
            'A' => Mark::Aces,
            'L' => Mark::Left,
            'R' => Mark::Right,
            digit @ '0'..='9' => {
                let mut pins = digit.to_digit(10).unwrap_or(0);
                while let Some(digit) = rest.clone().next().and_then(|next| plain(next).to_digit(10)) {
                    // A leading zero would hide a miss, as in `05`.
                    pins = Some(pins * 10 + digit).filter(|pins| (10..100).contains(pins))?;
                    rest.next();
                }
                Mark::Count(u8::try_from(pins).unwrap_or(u8::MAX))
            }
            _ => common(found)?,
        };
        Some(Self { mark, split: false, foul: mark != Mark::Foul && skip(rest, 'F') })
    }

    #[inline(always)]
    pub(super) fn add_to(self, sheet: &mut impl Sheet) -> Result<(), Cause> {
        // Nearly every ball is a plain count or clears the rack, and is spared the checks on fouls and splits.
        let pins = match (self, sheet.up().next_ball()) {
            (Self { mark: Mark::Count(pins), split: false, foul: false }, _) => pins,
            (Self { mark, split: false, foul: false }, Some(next)) if mark == next.clearing_mark() => {
                next.pins_standing()
            }
            _ => return self.add_rare_to(sheet),
        };
        sheet.add(Ball::new(pins))
    }

    #[inline(never)]
    fn add_rare_to(self, sheet: &mut impl Sheet) -> Result<(), Cause> {
        let Self { mark, split, foul } = self;
        let next = sheet.up().next_ball().ok_or(Cause::GameOver)?;
        let expected = next.clearing_mark();
        // Candlepin and duckpin scorers call a third ball that clears the rack a ten box, and write it as a Roman ten.
        let is_ten_box = || {
            matches!((mark, expected), (Mark::Strike, Mark::Count(_)))
                && sheet.up().rules().discipline() != Discipline::FivePin
        };
        let (pins, letter) = match mark {
            Mark::Foul => return sheet.add(Ball::foul()),
            Mark::Count(pins) => (pins, None),
            Mark::Strike | Mark::Spare if mark == expected || is_ten_box() => (next.pins_standing(), None),
            Mark::Strike | Mark::Spare => return Err(Cause::WrongMark { found: mark, expected }),
            _ => {
                let pins = five_pin::count_of(mark).filter(|_| expected == Mark::Strike);
                (pins.ok_or(Cause::LateLetter { found: mark })?, Some(mark))
            }
        };
        sheet.add(Ball { split, foul, letter, ..Ball::new(pins) })
    }
}

/// The marks that every discipline has.
#[inline(always)]
fn common(found: char) -> Option<Mark> {
    match plain(found) {
        'X' => Some(Mark::Strike),
        '/' => Some(Mark::Spare),
        'F' => Some(Mark::Foul),
        '-' | 'G' => Some(Mark::Count(0)),
        _ => None,
    }
}

/// Why what starts with `found` is no mark.
#[cold]
pub(super) fn why_not(found: char) -> Cause {
    match plain(found) {
        '0'..='9' => Cause::NotOneBall,
        'S' | '(' | ')' | '*' => Cause::MalformedSplit,
        _ => Cause::UnknownMark { found },
    }
}

#[inline(always)]
pub(super) fn skip(rest: &mut Chars<'_>, wanted: char) -> bool {
    rest.clone().next().map(plain) == Some(wanted) && rest.next().is_some()
}

fn count(digit: char, zero: char) -> Mark {
    Mark::Count(u8::try_from(u32::from(digit) - u32::from(zero)).unwrap_or(u8::MAX))
}
