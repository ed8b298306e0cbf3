//! What text is read into: one game, or the games of players who take turns.

use std::{collections::VecDeque, mem};

use super::read::{MAX_BYTES, counts_first};
use crate::{Ball, Cause, Error, Game, NextBall, Rules, ScoredBall, rules::FRAMES};

pub(crate) trait Sheet: Clone {
    /// The game that the next ball goes to.
    fn up(&self) -> &Game;

    fn add(&mut self, ball: Ball) -> Result<(), Cause>;

    /// The ball that was added last.
    fn last(&self) -> Option<&ScoredBall>;

    /// Blames the next ball.
    fn blame(&self, cause: Cause) -> Error;

    fn max_bytes(&self) -> usize;
}

impl Sheet for Game {
    fn up(&self) -> &Game {
        self
    }

    #[inline(always)]
    fn add(&mut self, ball: Ball) -> Result<(), Cause> {
        self.score(ball)
    }

    fn last(&self) -> Option<&ScoredBall> {
        self.last_ball()
    }

    fn blame(&self, cause: Cause) -> Error {
        self.refuse(cause)
    }

    fn max_bytes(&self) -> usize {
        MAX_BYTES
    }
}

/// Reads the balls of one or more players who take turns, a frame each, in any form that [`Game::from_text`] reads.
///
/// # Errors
///
/// As [`Game::from_text`]. The text may have 1,024 bytes for each player.
pub fn deal(rules: Rules, players: u8, text: &str) -> Result<Vec<ScoredBall>, Error> {
    let waiting = (1..players).map(|_| Game::new(rules)).collect();
    Ok(counts_first(&Party { up: Game::new(rules), waiting, dealt: Vec::new() }, text)?.dealt)
}

#[derive(Clone)]
struct Party {
    up: Game,
    waiting: VecDeque<Game>,
    dealt: Vec<ScoredBall>,
}

impl Sheet for Party {
    fn up(&self) -> &Game {
        &self.up
    }

    fn add(&mut self, ball: Ball) -> Result<(), Cause> {
        self.up.score(ball)?;
        self.dealt.extend(self.up.last_ball());
        if self.up.next_ball().is_none_or(|next| next.ball() == 1)
            && let Some(next) = self.waiting.pop_front()
        {
            self.waiting.push_back(mem::replace(&mut self.up, next));
        }
        Ok(())
    }

    fn last(&self) -> Option<&ScoredBall> {
        self.dealt.last()
    }

    fn blame(&self, cause: Cause) -> Error {
        Error::at(self.dealt.len(), self.up.next_ball().map_or(FRAMES, NextBall::frame), cause)
    }

    fn max_bytes(&self) -> usize {
        MAX_BYTES * (1 + self.waiting.len())
    }
}
