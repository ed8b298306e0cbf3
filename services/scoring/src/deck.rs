//! The pins on the deck, and what a ball does to them.

use crate::{Ball, Cause, Discipline, Mark, Pins, Rules, five_pin::Leaves, rules::PINS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deck {
    /// What the standing pins count.
    pub(crate) count: u8,
    balls_met: u8,
    /// The pins of ten not known to have fallen. There are more than `count` after a ball that gave only its pinfall.
    candidates: Pins,
    /// In five-pin, what may stand.
    leaves: Option<Leaves>,
}

/// What a ball did.
pub(crate) struct Hit {
    pub(crate) pins: u8,
    pub(crate) mark: Mark,
    pub(crate) split: bool,
    /// The pins left, if they are known and were not set up again.
    pub(crate) standing: Option<Pins>,
    pub(crate) left: Deck,
}

impl Deck {
    #[inline(always)]
    pub(crate) fn fresh(discipline: Discipline) -> Self {
        let leaves = (discipline == Discipline::FivePin).then_some(Leaves::FRESH);
        Self { count: discipline.rack_value(), balls_met: 0, candidates: Pins::ALL, leaves }
    }

    pub(crate) fn standing(self) -> Option<Pins> {
        self.leaves.map_or_else(|| self.standing_of_ten(), Leaves::known)
    }

    #[inline(always)]
    fn standing_of_ten(self) -> Option<Pins> {
        (self.candidates.count() == self.count).then_some(self.candidates)
    }

    pub(crate) fn can_count(self, pins: u8) -> bool {
        self.leaves.map_or(pins <= self.count, |leaves| leaves.less(pins).is_some())
    }

    pub(crate) fn clearing_mark(self) -> Mark {
        match self.balls_met {
            0 => Mark::Strike,
            1 => Mark::Spare,
            _ => Mark::Count(self.count),
        }
    }

    #[inline(always)]
    pub(crate) fn hit_ten(self, rules: Rules, ball: Ball) -> Result<Hit, Cause> {
        let fresh = self.balls_met == 0;
        let fallen = self.pinfall(ball, |left| {
            if let Some(pin) = left.without(self.candidates).numbers().next() {
                return Err(Cause::PinAlreadyDown { pin });
            }
            self.count.checked_sub(left.count()).ok_or(Cause::TooManyLeft { left: left.count(), standing: self.count })
        })?;
        let left_split = fresh && ball.standing.map_or(ball.split && (1..=PINS - 2).contains(&fallen), Pins::is_split);
        if ball.split && !left_split {
            return Err(Cause::NotASplit);
        }

        let (pins, standing) = if ball.foul { (0, None) } else { (fallen, ball.standing) };
        let mark = match pins {
            _ if ball.foul => Mark::Foul,
            _ if fresh && pins >= rules.strike_pins() => Mark::Strike,
            _ if pins == self.count => self.clearing_mark(),
            _ => Mark::Count(pins),
        };
        // A foul or a no-tap strike leaves nothing to convert.
        let split = left_split && matches!(mark, Mark::Count(_));
        let candidates = if pins == self.count { Pins::NONE } else { standing.unwrap_or(self.candidates) };
        let left = Self { candidates, leaves: None, ..self.less(pins) };
        Ok(Hit { pins, mark, split, standing: left.standing_of_ten().filter(|_| !ball.foul), left })
    }

    pub(crate) fn hit_five(self, ball: Ball) -> Result<Hit, Cause> {
        let leaves = self.leaves.unwrap_or(Leaves::FRESH);
        let pins = self.pinfall(ball, |left| leaves.count_leaving(left))?;
        let (leaves, letter) = leaves.after(ball, pins, self.balls_met == 0)?;
        let mark = if pins == self.count { self.clearing_mark() } else { letter.unwrap_or(Mark::Count(pins)) };
        let left = Self { leaves: Some(leaves), ..self.less(pins) };
        Ok(Hit { pins, mark, split: mark == Mark::Split, standing: leaves.known(), left })
    }

    /// The count of the pins that `ball` knocks down, foul or not.
    #[inline(always)]
    fn pinfall(self, ball: Ball, count_leaving: impl FnOnce(Pins) -> Result<u8, Cause>) -> Result<u8, Cause> {
        let counted = ball.pins.map(|pins| self.check_count(pins)).transpose()?;
        match (counted, ball.standing.map(count_leaving).transpose()?) {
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

    #[inline(always)]
    fn less(self, fallen: u8) -> Self {
        Self { count: self.count - fallen, balls_met: self.balls_met + 1, ..self }
    }
}
