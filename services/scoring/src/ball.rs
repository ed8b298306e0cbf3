//! A ball as it is reported, and as the score sheet shows it.

use std::{borrow::Cow, fmt};

use crate::{Pins, rules::PINS};

/// A ball as it was bowled. It needs `pins`, `standing` or `foul`; [`Game::roll`](crate::Game::roll) checks the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ball {
    /// The pins knocked down, or in five-pin their value.
    pub pins: Option<i64>,
    /// The pins left. The count follows from them, and must agree with `pins` if both are given.
    pub standing: Option<Pins>,
    /// The ball scores 0, and its pins are set up again. In five-pin they count and stay down, and its frame loses 15.
    pub foul: bool,
    /// The ball left a split. That is worked out from `standing`, if given.
    pub split: bool,
    /// The five-pin letter that it was written as, which may tell more than its count and less than its leave.
    pub(crate) letter: Option<Mark>,
}

impl Ball {
    /// A ball that knocked down this many pins.
    pub fn new(pins: impl Into<i64>) -> Self {
        Self { pins: Some(pins.into()), ..Self::default() }
    }

    /// A ball that left these pins.
    pub fn leaving(standing: Pins) -> Self {
        Self { standing: Some(standing), ..Self::default() }
    }

    /// A ball that took all that stood.
    pub fn cleared() -> Self {
        Self::leaving(Pins::NONE)
    }

    /// A foul.
    pub fn foul() -> Self {
        Self { foul: true, ..Self::default() }
    }
}

/// A ball that a game has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredBall {
    /// The frame it belongs to, from 1.
    pub frame: u8,
    /// The true pinfall, even of a no-tap strike; 0 for a foul, except in five-pin.
    pub pins: u8,
    /// What the score sheet shows. In five-pin, a foul has `F` after this.
    pub mark: Mark,
    /// The ball was a foul.
    pub foul: bool,
    /// The ball left a split.
    pub split: bool,
    /// The pins left, if they are known and the ball is not marked [`Mark::Foul`].
    pub standing: Option<Pins>,
}

impl ScoredBall {
    /// What the ball adds to its frame, and to a bonus.
    pub(crate) fn value(&self) -> u16 {
        u16::from(if self.mark == Mark::Strike { self.pins.max(PINS) } else { self.pins })
    }

    /// Its box on the score sheet.
    #[inline]
    pub(crate) fn text(&self) -> Cow<'static, str> {
        if self.foul && self.mark != Mark::Foul { self.mark.text() + "F" } else { self.mark.text() }
    }
}

/// What the score sheet shows for a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `X`: all the pins, or the no-tap number, at a fresh rack.
    Strike,
    /// `/`: all the pins left, with the second ball at a rack.
    Spare,
    /// `F`: a foul that lost its pins.
    Foul,
    /// Any other ball shows its count, or `-` for 0.
    Count(u8),
    /// `H`: a first ball of five-pin that took pin 3 alone.
    HeadPin,
    /// `S`: one that took pin 3 with pin 2 or 4.
    Split,
    /// `C`: one that took pins 1, 2 and 3, or 3, 4 and 5.
    ChopOff,
    /// `A`: one that took pins 2, 3 and 4.
    Aces,
    /// `L`: one that took all but pin 1.
    Left,
    /// `R`: one that took all but pin 5.
    Right,
}

impl Mark {
    /// The same as `to_string`, without the cost of formatting.
    pub(crate) fn text(self) -> Cow<'static, str> {
        match self {
            Self::Strike => "X".into(),
            Self::Spare => "/".into(),
            Self::Foul => "F".into(),
            Self::HeadPin => "H".into(),
            Self::Split => "S".into(),
            Self::ChopOff => "C".into(),
            Self::Aces => "A".into(),
            Self::Left => "L".into(),
            Self::Right => "R".into(),
            Self::Count(pins) => {
                let at = usize::from(pins);
                "-123456789".get(at..=at).map_or_else(|| pins.to_string().into(), Cow::Borrowed)
            }
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}
