//! One player's game.

use arrayvec::ArrayVec;

use crate::{
    Ball, Cause, Error, Frame, Mark, NextBall, Rules, ScoredBall, frame, marks,
    rules::{FRAMES, MAX_FRAME_BALLS, PINS},
};

const MAX_BALLS: usize = FRAMES as usize * MAX_FRAME_BALLS as usize;

/// One player's game, whole or in progress. It lives on the stack, and is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    balls: ArrayVec<ScoredBall, MAX_BALLS>,
    next: Option<NextBall>,
}

impl Game {
    /// A game not yet begun.
    pub fn new(rules: Rules) -> Self {
        Self { rules, balls: ArrayVec::new(), next: Some(NextBall::first_of(1, rules)) }
    }

    /// The game in which each ball knocked down that many pins.
    ///
    /// # Errors
    ///
    /// As [`roll`](Self::roll), for the first impossible ball.
    pub fn from_rolls(rules: Rules, rolls: &[impl Copy + Into<i64>]) -> Result<Self, Error> {
        let mut game = Self::new(rules);
        rolls.iter().try_for_each(|&pins| game.roll(Ball::new(pins)))?;
        Ok(game)
    }

    /// Reads the marks of a score sheet, such as `X 7/ 9-`, `x7/90` or `[X], [7, /], [9, -]`.
    ///
    /// `-`, `0` and `G` are a miss, and `F` is a foul. A split is `S8`, `(8)`, `8*` or `⑧`.
    ///
    /// # Errors
    ///
    /// The text is not marks, is ambiguous or longer than 1,024 bytes, or holds an impossible ball.
    pub fn from_marks(rules: Rules, text: &str) -> Result<Self, Error> {
        marks::read(rules, text)
    }

    /// Adds a ball.
    ///
    /// # Errors
    ///
    /// The ball is impossible, or the game is over. The game then stays as it was.
    #[inline(always)] // So that a caller with plain counts skips the checks on fouls and leaves.
    pub fn roll(&mut self, ball: Ball) -> Result<(), Error> {
        let step = self.next.ok_or(Cause::GameOver).and_then(|next| next.step(self.rules, ball));
        let (scored, next) = step.map_err(|cause| self.refuse(cause))?;
        self.balls.push(scored);
        self.next = next;
        Ok(())
    }

    /// How the game is scored.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What the next ball faces, unless the game is complete.
    pub fn next_ball(&self) -> Option<NextBall> {
        self.next
    }

    /// Whether no ball remains.
    pub fn is_complete(&self) -> bool {
        self.next.is_none()
    }

    /// Whether the game is complete and all true strikes, with no no-tap strike.
    pub fn is_perfect(&self) -> bool {
        self.is_complete() && self.balls.iter().all(|ball| ball.mark == Mark::Strike && ball.pins == PINS)
    }

    /// The frames begun.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let (mut bowled, mut total) = (0, 0);
        self.balls.chunk_by(|one, other| one.frame == other.frame).map(move |balls| {
            bowled += balls.len();
            let later = self.balls.get(bowled..).unwrap_or_default();
            let in_play = later.is_empty() && self.next.is_some_and(|next| next.ball() > 1);
            let score = if in_play { None } else { frame::value(self.rules.discipline(), balls, later) };
            total += score.unwrap_or(0);
            Frame { balls, score, cumulative: score.and(Some(total)) }
        })
    }

    /// The sum of the frames whose value is settled.
    pub fn total(&self) -> u16 {
        self.frames().filter_map(|frame| frame.score).sum()
    }

    /// The total if every remaining ball knocks down all that stands.
    pub fn max_possible(&self) -> u16 {
        let mut best = self.clone();
        while best.next.is_some_and(|next| best.roll(Ball::new(next.pins_standing())).is_ok()) {}
        best.total()
    }

    /// The frames as text, such as `[1, /], [2, _]`. [`from_marks`](Self::from_marks) reads it back.
    pub fn text(&self) -> String {
        marks::text(self)
    }

    /// The marks, such as `1/ 2`. [`from_marks`](Self::from_marks) reads them back.
    pub fn notation(&self) -> String {
        marks::notation(self)
    }

    /// Blames the next ball.
    #[cold]
    pub(crate) fn refuse(&self, cause: Cause) -> Error {
        Error::at(self.balls.len(), self.next.map_or(FRAMES, NextBall::frame), cause)
    }
}
