//! One player's game.

use arrayvec::ArrayVec;

use crate::{
    Ball, Cause, Discipline, Error, Frame, Mark, NextBall, Rules, ScoredBall, Statistics, frame, marks,
    rules::{FRAMES, MAX_FRAME_BALLS},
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

    /// Reads a game as people write it: in frames (`X 7/ 9-`, `x7/90`, `[X], [7, /], [9, -]`, `[10], [7, 3]`), or else
    /// ball by ball (`X,7,/,9,-`, `{10, 7, 3}`).
    ///
    /// `-`, `0` and `G` are a miss, and `F` is a foul. A split is `S8`, `(8)`, `8*` or `⑧`.
    ///
    /// # Errors
    ///
    /// The text is not a game, is ambiguous or longer than 1,024 bytes, or holds an impossible ball.
    pub fn from_marks(rules: Rules, text: &str) -> Result<Self, Error> {
        marks::marks_first(&Self::new(rules), text)
    }

    /// Like [`from_marks`](Self::from_marks), for text in which plain numbers are pin counts: `12` is then refused, and
    /// not read as a 1 and a 2. Such numbers are frames only if they cannot be counts, and make a whole game.
    ///
    /// # Errors
    ///
    /// As [`from_marks`](Self::from_marks).
    pub fn from_text(rules: Rules, text: &str) -> Result<Self, Error> {
        marks::counts_first(&Self::new(rules), text)
    }

    /// Reads a score sheet's cells, from the first frame on. A cell may hold marks or counts: `7/`, `10`, `7 / 3`.
    ///
    /// # Errors
    ///
    /// As [`from_marks`](Self::from_marks), or a cell before the last holds more or less than one frame.
    pub fn from_frames(rules: Rules, cells: &[&str]) -> Result<Self, Error> {
        marks::cells(&Self::new(rules), cells.iter().copied())
    }

    /// Adds the ball that one mark or count stands for, and gives it as it was scored.
    ///
    /// # Errors
    ///
    /// The text is not one ball, or as [`roll`](Self::roll).
    pub fn roll_mark(&mut self, mark: &str) -> Result<ScoredBall, Error> {
        marks::one_ball(self, mark).map_err(|cause| self.refuse(cause))
    }

    /// Adds a ball.
    ///
    /// # Errors
    ///
    /// The ball is impossible, or the game is over. The game then stays as it was.
    #[inline(always)] // So that a caller with plain counts skips the checks on fouls and leaves.
    pub fn roll(&mut self, ball: Ball) -> Result<(), Error> {
        self.score(ball).map_err(|cause| self.refuse(cause))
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

    /// Whether the game is complete and all true strikes, with no no-tap strike and no foul.
    pub fn is_perfect(&self) -> bool {
        let rack = self.rules.discipline().rack_value();
        self.is_complete() && self.balls.iter().all(|ball| ball.mark == Mark::Strike && ball.pins == rack && !ball.foul)
    }

    /// The frames begun.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let (discipline, mut bowled, mut won, mut lost) = (self.rules.discipline(), 0, 0_u16, 0);
        self.balls_by_frame().map(move |balls| {
            bowled += balls.len();
            let later = self.balls.get(bowled..).unwrap_or_default();
            let in_play = later.is_empty() && self.next.is_some_and(|next| next.ball() > 1);
            let Some(value) = frame::value(discipline, balls, later).filter(|_| !in_play) else {
                return Frame { balls, score: None, deficit: 0, cumulative: None };
            };
            let penalty = frame::penalty(discipline, balls);
            (won, lost) = (won + value, lost + penalty);
            let (score, deficit) = (Some(value.saturating_sub(penalty)), penalty.saturating_sub(value));
            Frame { balls, score, deficit, cumulative: Some(won.saturating_sub(lost)) }
        })
    }

    /// The sum of the frames whose value is settled, and never below 0.
    pub fn total(&self) -> u16 {
        self.frames().map_while(|frame| frame.cumulative).last().unwrap_or(0)
    }

    /// The strikes, spares and open frames so far.
    pub fn statistics(&self) -> Statistics {
        Statistics::of(self)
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

    /// The marks, such as `1/ 2`; in five-pin, the same as `text`. [`from_marks`](Self::from_marks) reads them back.
    pub fn notation(&self) -> String {
        marks::notation(self)
    }

    #[inline(always)]
    pub(crate) fn score(&mut self, ball: Ball) -> Result<(), Cause> {
        if self.rules.discipline() == Discipline::FivePin {
            return self.score_five_pin(ball);
        }
        let next = self.next.ok_or(Cause::GameOver)?;
        self.push(next.step(self.rules, ball.foul, next.deck().hit_ten(self.rules, ball)?));
        Ok(())
    }

    #[inline(never)] // So that the other disciplines keep their state in registers.
    fn score_five_pin(&mut self, ball: Ball) -> Result<(), Cause> {
        let next = self.next.ok_or(Cause::GameOver)?;
        self.push(next.step(self.rules, ball.foul, next.deck().hit_five(ball)?));
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, (scored, next): (ScoredBall, Option<NextBall>)) {
        self.balls.push(scored);
        self.next = next;
    }

    pub(crate) fn last_ball(&self) -> Option<&ScoredBall> {
        self.balls.last()
    }

    /// The balls of each frame begun.
    pub(crate) fn balls_by_frame(&self) -> impl Iterator<Item = &[ScoredBall]> {
        self.balls.chunk_by(|one, other| one.frame == other.frame)
    }

    /// Blames the next ball.
    #[cold]
    pub(crate) fn refuse(&self, cause: Cause) -> Error {
        Error::at(self.balls.len(), self.next.map_or(FRAMES, NextBall::frame), cause)
    }
}
