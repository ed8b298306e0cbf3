//! What a frame is worth.

use crate::{
    Discipline, Mark, ScoredBall,
    rules::{FRAMES, PINS},
};

const CURRENT_FRAME_STRIKE: u16 = 30;

/// A frame that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame<'game> {
    /// Its balls so far.
    pub balls: &'game [ScoredBall],
    /// Its value, unless it is in play or waits for a bonus ball.
    pub score: Option<u16>,
    /// What five-pin's fouls take beyond a settled frame's worth. `score` is then 0, and this comes off the total.
    pub deficit: u16,
    /// The game's total up to here, once `score` is settled. A total below 0 is carried on, but shows as 0.
    pub cumulative: Option<u16>,
}

/// The worth, before any penalty, of a frame whose own balls are all bowled, unless it waits for one beyond `later`.
#[inline]
pub(crate) fn value(discipline: Discipline, balls: &[ScoredBall], later: &[ScoredBall]) -> Option<u16> {
    let sum = |balls: &[ScoredBall]| balls.iter().map(ScoredBall::value).sum::<u16>();
    let (first, last) = (balls.first()?, balls.last()?);
    let bonus = match (last.mark, discipline.has_bonus_balls()) {
        (Mark::Strike, false) => CURRENT_FRAME_STRIKE - u16::from(PINS),
        (Mark::Spare, false) => first.value(),
        // The last frame holds its own bonus balls.
        _ if last.frame == FRAMES => 0,
        (Mark::Strike, true) => sum(later.get(..2)?),
        (Mark::Spare, true) => sum(later.get(..1)?),
        _ => 0,
    };
    Some(sum(balls) + bonus)
}

/// What a frame's fouls take from it.
#[inline]
pub(crate) fn penalty(discipline: Discipline, balls: &[ScoredBall]) -> u16 {
    match discipline.foul_penalty() {
        0 => 0,
        each => balls.iter().filter(|ball| ball.foul).map(|_| u16::from(each)).sum(),
    }
}
