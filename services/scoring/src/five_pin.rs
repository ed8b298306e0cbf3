//! What may stand in five-pin, where a ball's count does not always tell which pins fell.

use std::num::NonZeroU32;

use crate::{Ball, Cause, Mark, Pins, rack::FIVE_PINS};

/// What a full rack counts.
pub(crate) const RACK: u8 = 15;
pub(crate) const FOUL_PENALTY: u8 = 15;

/// The first balls that have a letter, by the pins that they leave.
const LETTERS: [(Mark, &[u8]); 8] = [
    (Mark::HeadPin, &[1, 2, 4, 5]),
    (Mark::Split, &[1, 4, 5]),
    (Mark::Split, &[1, 2, 5]),
    (Mark::ChopOff, &[4, 5]),
    (Mark::ChopOff, &[1, 2]),
    (Mark::Aces, &[1, 5]),
    (Mark::Left, &[1]),
    (Mark::Right, &[5]),
];

/// The sets of pins that may be standing: a bit for each of the 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaves(NonZeroU32);

impl Leaves {
    pub(crate) const FRESH: Self = Self(NonZeroU32::new(1 << 31).unwrap());
    const ANY: Self = Self(NonZeroU32::MAX);

    /// The pins that stand, if only one set can.
    pub(crate) fn known(self) -> Option<Pins> {
        self.each().next().filter(|_| self.0.is_power_of_two())
    }

    /// What may stand once pins worth `count` have fallen, if they can.
    pub(crate) fn less(self, count: u8) -> Option<Self> {
        let follows = |before: Pins, after: Pins| after.is_within(before) && value(before) - value(after) == count;
        Self::ANY.those(|after| self.each().any(|before| follows(before, after)))
    }

    /// The count of a ball that leaves these pins.
    pub(crate) fn count_leaving(self, left: Pins) -> Result<u8, Cause> {
        if let Some(pin) = left.numbers().find(|&pin| usize::from(pin) > FIVE_PINS.len()) {
            return Err(Cause::NoSuchFivePin { number: pin.into() });
        }
        if let Some(pin) = left.numbers().find(|&pin| !self.each().any(|before| before.contains(pin))) {
            return Err(Cause::PinAlreadyDown { pin });
        }
        let before = self.each().find(|&before| left.is_within(before)).ok_or(Cause::ImpossibleLeave)?;
        Ok(value(before) - value(left))
    }

    /// What may stand after `ball`, which counts `count`, and its letter if it has one.
    pub(crate) fn after(self, ball: Ball, count: u8, fresh: bool) -> Result<(Self, Option<Mark>), Cause> {
        let letter_of = |left| letter(left).filter(|_| fresh);
        let mut after = self.less(count).ok_or(Cause::ImpossibleCount { pins: count })?;
        if let Some(left) = ball.standing {
            after = after.those(|each| each == left).ok_or(Cause::ImpossibleLeave)?;
        }
        if let Some(claimed) = ball.letter.or(ball.split.then_some(Mark::Split)) {
            after = after.those(|each| letter_of(each) == Some(claimed)).ok_or(Cause::NotAFivePinSplit)?;
        }
        Ok((after, after.each().map(letter_of).reduce(|one, other| one.filter(|_| one == other)).flatten()))
    }

    fn each(self) -> impl Iterator<Item = Pins> {
        (0..32).filter(move |index| self.0.get() >> index & 1 == 1).map(Pins::from_bits)
    }

    fn those(self, keep: impl Fn(Pins) -> bool) -> Option<Self> {
        let kept = (0..32).filter(|&index| self.0.get() >> index & 1 == 1 && keep(Pins::from_bits(index)));
        NonZeroU32::new(kept.map(|index| 1 << index).sum()).map(Self)
    }
}

/// What a first ball with this letter counts.
pub(crate) fn count_of(mark: Mark) -> Option<u8> {
    Leaves::ANY.each().find(|&left| letter(left) == Some(mark)).map(|left| RACK - value(left))
}

fn letter(left: Pins) -> Option<Mark> {
    LETTERS.iter().find(|(_, pins)| left.numbers().eq(pins.iter().copied())).map(|&(mark, _)| mark)
}

fn value(pins: Pins) -> u8 {
    FIVE_PINS.iter().filter(|pin| pins.contains(pin.number)).map(|pin| pin.value).sum()
}
