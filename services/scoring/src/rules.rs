//! How the ways to score differ.

use crate::{Cause, Error};

pub(crate) const FRAMES: u8 = 10;
pub(crate) const PINS: u8 = 10;
/// The most balls that any frame holds.
pub(crate) const MAX_FRAME_BALLS: u8 = 3;

/// A way to bowl and to score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Discipline {
    /// Two balls a frame; a strike or spare earns the next balls as a bonus.
    #[default]
    TenPin,
    /// Ten-pin, where a strike is 30, a spare is 10 plus its first ball, and there are no fill balls.
    CurrentFrame,
    /// Three balls a frame; ten with the third ball earns no bonus.
    Candlepin,
    /// Scored as candlepin.
    Duckpin,
}

impl Discipline {
    /// The balls of a frame with no strike or spare.
    pub fn balls_per_frame(self) -> u8 {
        match self {
            Self::TenPin | Self::CurrentFrame => 2,
            Self::Candlepin | Self::Duckpin => 3,
        }
    }

    /// Whether a strike or spare counts the balls after it, and so earns fill balls in the last frame.
    pub(crate) fn has_bonus_balls(self) -> bool {
        self != Self::CurrentFrame
    }
}

/// How a game is scored. The default is plain ten-pin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    discipline: Discipline,
    no_tap: Option<u8>,
}

impl Rules {
    /// The plain rules of a discipline.
    pub fn new(discipline: Discipline) -> Self {
        Self { discipline, no_tap: None }
    }

    /// These rules, where `pins` or more at a fresh rack score as a strike.
    ///
    /// # Errors
    ///
    /// `pins` is not 7, 8 or 9.
    pub fn with_no_tap(self, pins: impl Into<i64>) -> Result<Self, Error> {
        let pins = pins.into();
        match u8::try_from(pins) {
            Ok(pins @ 7..=9) => Ok(Self { no_tap: Some(pins), ..self }),
            _ => Err(Cause::InvalidNoTap { pins }.into()),
        }
    }

    /// The discipline.
    pub fn discipline(self) -> Discipline {
        self.discipline
    }

    /// The fewest pins at a fresh rack that score as a strike.
    pub(crate) fn strike_pins(self) -> u8 {
        self.no_tap.unwrap_or(PINS)
    }
}
