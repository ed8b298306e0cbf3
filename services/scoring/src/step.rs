//! The engine: from what a ball faces and what it does, to its mark and what the next ball faces.

use crate::{
    Mark, Pins, Rules, ScoredBall,
    deck::{Deck, Hit},
    rules::{FRAMES, MAX_FRAME_BALLS},
};

/// What the next ball of a game faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextBall {
    frame: u8,
    ball: u8,
    /// The balls that the frame has room for. A strike or spare in the last frame raises it.
    room: u8,
    deck: Deck,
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

    /// The most that it can count: the number of pins standing, or in five-pin their value.
    pub fn pins_standing(self) -> u8 {
        self.deck.count
    }

    /// Those pins, if they are known.
    pub fn standing(self) -> Option<Pins> {
        self.deck.standing()
    }

    /// Whether the standing pins can make this count. In five-pin, some below their value cannot be made.
    pub fn can_count(self, pins: u8) -> bool {
        self.deck.can_count(pins)
    }

    /// The mark it earns by knocking them all down.
    pub fn clearing_mark(self) -> Mark {
        self.deck.clearing_mark()
    }

    #[inline(always)]
    pub(crate) fn first_of(frame: u8, rules: Rules) -> Self {
        let discipline = rules.discipline();
        Self { frame, ball: 1, room: discipline.balls_per_frame(), deck: Deck::fresh(discipline) }
    }

    /// The empty boxes of its frame, its own included.
    pub(crate) fn boxes_left(self) -> u8 {
        self.room + 1 - self.ball
    }

    #[inline(always)]
    pub(crate) fn deck(self) -> Deck {
        self.deck
    }

    /// Scores the ball that made `hit`, and gives what the one after it faces, unless the game is over.
    #[inline(always)]
    pub(crate) fn step(self, rules: Rules, foul: bool, hit: Hit) -> (ScoredBall, Option<Self>) {
        let Hit { pins, mark, split, standing, left } = hit;
        (ScoredBall { frame: self.frame, pins, mark, foul, split, standing }, self.advance(rules, mark, left))
    }

    #[inline(always)]
    fn advance(self, rules: Rules, mark: Mark, deck: Deck) -> Option<Self> {
        let last_frame = self.frame == FRAMES;
        let (room, deck) = match mark {
            Mark::Strike | Mark::Spare if last_frame && rules.discipline().has_bonus_balls() => {
                (MAX_FRAME_BALLS, Deck::fresh(rules.discipline()))
            }
            Mark::Strike | Mark::Spare => (self.ball, deck),
            _ => (self.room, deck),
        };
        if self.ball < room {
            Some(Self { ball: self.ball + 1, room, deck, ..self })
        } else {
            (!last_frame).then(|| Self::first_of(self.frame + 1, rules))
        }
    }
}
