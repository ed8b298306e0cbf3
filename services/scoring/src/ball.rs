//! A ball as it is reported, and as the score sheet shows it.

use std::{borrow::Cow, fmt};

use crate::{Pins, rules::PINS};

/// A ball as it was bowled. It needs `pins`, `standing` or `foul`; [`Game::roll`](crate::Game::roll) checks the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ball {
    /// The pins knocked down.
    pub pins: Option<i64>,
    /// The pins left. The count follows from them, and must agree with `pins` if both are given.
    pub standing: Option<Pins>,
    /// The ball scores 0, and the pins that it knocked down are set up again.
    pub foul: bool,
    /// The ball left a split. That is worked out from `standing`, if given.
    pub split: bool,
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
    /// The true pinfall, even of a no-tap strike; 0 for a foul.
    pub pins: u8,
    /// What the score sheet shows.
    pub mark: Mark,
    /// The ball left a split.
    pub split: bool,
    /// The pins left, if they are known and the ball was no foul.
    pub standing: Option<Pins>,
}

impl ScoredBall {
    /// What the ball adds to its frame, and to a bonus.
    pub(crate) fn value(&self) -> u16 {
        u16::from(if self.mark == Mark::Strike { PINS } else { self.pins })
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
    /// `F`.
    Foul,
    /// Any other ball shows its count, or `-` for 0.
    Count(u8),
}

impl Mark {
    /// The same as `to_string`, without the cost of formatting.
    pub(crate) fn text(self) -> Cow<'static, str> {
        match self {
            Self::Strike => "X".into(),
            Self::Spare => "/".into(),
            Self::Foul => "F".into(),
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
