//! Sets of pins, and which of them are splits.

use std::fmt;

use crate::{Cause, Error, rules::PINS};

/// The pins by column, from the bowler's left.
const COLUMNS: [&[u8]; 7] = [&[7], &[4], &[2, 8], &[1, 5], &[3, 9], &[6], &[10]];
/// Two pins side by side, and the pin in front of them.
const NEIGHBOURS: [(u8, u8, u8); 6] = [(2, 3, 1), (4, 5, 2), (5, 6, 3), (7, 8, 4), (8, 9, 5), (9, 10, 6)];

/// A set of pins, numbered as the bowler sees them:
///
/// ```text
/// 7 8 9 10
///  4 5 6
///   2 3
///    1
/// ```
///
/// Those of five-pin are 1 to 5, from the left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pins(u16);

impl Pins {
    pub(crate) const ALL: Self = Self(0b111_1111_1110);
    pub(crate) const NONE: Self = Self(0);

    /// The set of these pin numbers, in any order.
    ///
    /// # Errors
    ///
    /// A number is not from 1 to 10, or is repeated.
    pub fn new(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Result<Self, Error> {
        numbers.into_iter().map(Into::into).try_fold(Self::NONE, |set, number| match u8::try_from(number) {
            Ok(pin @ 1..=PINS) if set.contains(pin) => Err(Cause::RepeatedPin { pin }.into()),
            Ok(pin @ 1..=PINS) => Ok(Self(set.0 | 1 << pin)),
            _ => Err(Cause::NoSuchPin { number }.into()),
        })
    }

    /// The pin numbers, lowest first.
    pub fn numbers(self) -> impl Iterator<Item = u8> {
        (1..=PINS).filter(move |&pin| self.contains(pin))
    }

    /// Whether these pins, left by a ball at a fresh rack, are a ten-pin split: the head pin is down, and there is an
    /// empty column between two of them, or two stand side by side with the pin in front of them down.
    pub fn is_split(self) -> bool {
        let occupied = COLUMNS.iter().map(|column| column.iter().any(|&pin| self.contains(pin)));
        let has_gap = occupied.skip_while(|&held| !held).skip_while(|&held| held).any(|held| held);
        let has_open_pair = NEIGHBOURS
            .iter()
            .any(|&(left, right, front)| self.contains(left) && self.contains(right) && !self.contains(front));
        !self.contains(1) && (has_gap || has_open_pair)
    }

    /// The lowest bit is pin 1.
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(u16::from(bits) << 1)
    }

    pub(crate) fn count(self) -> u8 {
        u8::try_from(self.0.count_ones()).unwrap_or(PINS)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.without(other) == Self::NONE
    }

    pub(crate) fn contains(self, pin: u8) -> bool {
        self.0 >> pin & 1 == 1
    }
}

impl fmt::Debug for Pins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.numbers()).finish()
    }
}
