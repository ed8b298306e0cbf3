//! How the ways to score differ.

use crate::{
    Cause, Error, Pin, five_pin,
    rack::{FIVE_PINS, TEN_PINS},
};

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
    /// Five pins worth 2, 3, 5, 3 and 2, in candlepin's frames. A foul's pins count, and it costs its frame 15.
    FivePin,
}

impl Discipline {
    /// The balls of a frame with no strike or spare.
    pub fn balls_per_frame(self) -> u8 {
        match self {
            Self::TenPin | Self::CurrentFrame => 2,
            Self::Candlepin | Self::Duckpin | Self::FivePin => 3,
        }
    }

    /// The pins of a full rack.
    pub fn rack(self) -> &'static [Pin] {
        if self == Self::FivePin { &FIVE_PINS } else { &TEN_PINS }
    }

    /// What a full rack counts.
    pub(crate) fn rack_value(self) -> u8 {
        if self == Self::FivePin { five_pin::RACK } else { PINS }
    }

    /// What each foul takes from its frame. Where that is 0, a foul loses its pins instead.
    pub(crate) fn foul_penalty(self) -> u8 {
        if self == Self::FivePin { five_pin::FOUL_PENALTY } else { 0 }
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
    /// `pins` is not 7, 8 or 9, or the discipline is five-pin.
    pub fn with_no_tap(self, pins: impl Into<i64>) -> Result<Self, Error> {
        let pins = pins.into();
        match u8::try_from(pins) {
            _ if self.discipline == Discipline::FivePin => Err(Cause::NoTapInFivePin.into()),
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
