//! The engine: from what a ball faces and what it does, to its mark and what the next ball faces.

use crate::{
    Ball, Cause, Mark, Pins, Rules, ScoredBall,
    rules::{FRAMES, MAX_FRAME_BALLS, PINS},
};

/// What the next ball of a game faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextBall {
    frame: u8,
    ball: u8,
    /// The balls that the frame has room for. A strike or spare in the last frame raises it.
    room: u8,
    rack: Rack,
}

impl NextBall {
    /// The frame it belongs to, from 1.
    pub fn frame(self) -> u8 {
        self.frame
    }

    /// Its place in that frame, from 1.
    pub fn ball(self) -> u8 {
        self.ball
    }

    /// The most pins it can knock down.
    pub fn pins_standing(self) -> u8 {
        self.rack.count
    }

    /// Those pins, if they are known.
    pub fn standing(self) -> Option<Pins> {
        self.rack.standing()
    }

    /// The mark it earns by knocking them all down.
    pub fn clearing_mark(self) -> Mark {
        match self.rack.balls_met {
            0 => Mark::Strike,
            1 => Mark::Spare,
            _ => Mark::Count(self.rack.count),
        }
    }

    pub(crate) fn first_of(frame: u8, rules: Rules) -> Self {
        Self { frame, ball: 1, room: rules.discipline().balls_per_frame(), rack: Rack::FRESH }
    }

    /// The empty boxes of its frame, its own included.
    pub(crate) fn boxes_left(self) -> u8 {
        self.room + 1 - self.ball
    }

    /// Scores `ball`, and gives what the one after it faces, unless the game is over.
    #[inline(always)]
    pub(crate) fn step(self, rules: Rules, ball: Ball) -> Result<(ScoredBall, Option<Self>), Cause> {
        let fresh = self.rack.balls_met == 0;
        let fallen = self.rack.pinfall(ball)?;
        let left_split = fresh && ball.standing.map_or(ball.split && (1..=PINS - 2).contains(&fallen), Pins::is_split);
        if ball.split && !left_split {
            return Err(Cause::NotASplit);
        }

        let (pins, standing) = if ball.foul { (0, None) } else { (fallen, ball.standing) };
        let rack = self.rack.after(pins, standing);
        let mark = match pins {
            _ if ball.foul => Mark::Foul,
            _ if fresh && pins >= rules.strike_pins() => Mark::Strike,
            _ if rack.count == 0 => self.clearing_mark(),
            _ => Mark::Count(pins),
        };
        // A foul or a no-tap strike leaves nothing to convert.
        let split = left_split && matches!(mark, Mark::Count(_));
        let standing = rack.standing().filter(|_| !ball.foul);
        Ok((ScoredBall { frame: self.frame, pins, mark, split, standing }, self.advance(rules, mark, rack)))
    }

    fn advance(self, rules: Rules, mark: Mark, rack: Rack) -> Option<Self> {
        let last_frame = self.frame == FRAMES;
        let (room, rack) = match mark {
            Mark::Strike | Mark::Spare if last_frame && rules.discipline().has_bonus_balls() => {
                (MAX_FRAME_BALLS, Rack::FRESH)
            }
            Mark::Strike | Mark::Spare => (self.ball, rack),
            Mark::Foul | Mark::Count(_) => (self.room, rack),
        };
        if self.ball < room {
            Some(Self { ball: self.ball + 1, room, rack, ..self })
        } else {
            (!last_frame).then(|| Self::first_of(self.frame + 1, rules))
        }
    }
}

/// The pins on the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rack {
    count: u8,
    /// The pins not known to have fallen. There are more than `count` after a ball that gave only its pinfall.
    candidates: Pins,
    balls_met: u8,
}

impl Rack {
    const FRESH: Self = Self { count: PINS, candidates: Pins::ALL, balls_met: 0 };

    fn standing(self) -> Option<Pins> {
        (self.candidates.count() == self.count).then_some(self.candidates)
    }

    /// The pins that `ball` knocks down, foul or not.
    #[inline(always)]
    fn pinfall(self, ball: Ball) -> Result<u8, Cause> {
        let counted = ball.pins.map(|pins| self.check_count(pins)).transpose()?;
        let implied = ball.standing.map(|left| self.check_leave(left)).transpose()?;
        match (counted, implied) {
            (Some(pins), Some(implied)) if pins != implied => Err(Cause::CountDisagrees { pins, implied }),
            (Some(pins), _) | (_, Some(pins)) => Ok(pins),
            (None, None) if ball.foul => Ok(0),
            (None, None) => Err(Cause::EmptyBall),
        }
    }

    fn check_count(self, pins: i64) -> Result<u8, Cause> {
        match u8::try_from(pins) {
            Ok(pins) if pins <= self.count => Ok(pins),
            _ if pins < 0 => Err(Cause::NegativePins { pins, standing: self.count }),
            _ => Err(Cause::TooManyPins { pins, standing: self.count }),
        }
    }

    fn check_leave(self, left: Pins) -> Result<u8, Cause> {
        if let Some(pin) = left.without(self.candidates).numbers().next() {
            return Err(Cause::PinAlreadyDown { pin });
        }
        self.count.checked_sub(left.count()).ok_or(Cause::TooManyLeft { left: left.count(), standing: self.count })
    }

    fn after(self, pins: u8, standing: Option<Pins>) -> Self {
        let count = self.count - pins;
        let candidates = if count == 0 { Pins::NONE } else { standing.unwrap_or(self.candidates) };
        Self { count, candidates, balls_met: self.balls_met + 1 }
    }
}
