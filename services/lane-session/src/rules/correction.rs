//! Putting frames right.

use super::{
    error::Error,
    event::{HandOver, Replacement},
    line::{Ball, Progress},
    numbers::{FrameNumber, GameNumber, PlayerId},
    session::Session,
};

impl Session {
    pub(super) fn replacement(
        &self,
        game: GameNumber,
        player: PlayerId,
        frame: FrameNumber,
        after: Vec<Ball>,
    ) -> Result<Replacement, Error> {
        let line = self.line(game, player)?;
        let before = line.frame(frame).ok_or(Error::FrameNotBegun { asked: frame, begun: line.frames.len() })?;
        Ok(Replacement { game, player, frame, before: before.to_vec(), after, was_finished: line.is_finished() })
    }

    /// `reached` is how far the line gets with the new balls and none after them.
    pub(crate) fn check_correction(&self, change: &Replacement, reached: Progress) -> Result<(), Error> {
        let (line, frame) = (self.line(change.game, change.player)?, change.frame);
        let in_play = FrameNumber::after(reached.finished_frames);
        if FrameNumber::after((reached.finished_frames + usize::from(reached.mid_frame)).saturating_sub(1)) > frame {
            return Err(Error::FrameOverrun(frame));
        }
        let has_later_frames = frame.index().is_some_and(|index| index + 1 < line.frames.len());
        let is_past_bowling = change.game < self.current_game() || !self.party.contains(&change.player);
        if in_play <= frame && (has_later_frames || (is_past_bowling && line.is_finished())) {
            return Err(Error::FrameUnfinished(frame));
        }
        Ok(())
    }

    /// The frame becomes the next one of `to`, or is exchanged for theirs of the same number.
    pub(super) fn hand_over(
        &self,
        game: GameNumber,
        from: PlayerId,
        frame: Option<FrameNumber>,
        to: PlayerId,
        exchange: bool,
    ) -> Result<HandOver, Error> {
        let (giver, taker) = (self.line(game, from)?, self.line(game, to)?);
        if from == to {
            return Err(Error::SamePlayer);
        }
        let latest = FrameNumber::after(giver.frames.len().saturating_sub(1));
        let frame = frame.unwrap_or(latest);
        let emptied = self.replacement(game, from, frame, Vec::new())?;
        let after = emptied.before.clone();
        if exchange {
            let to = self.replacement(game, to, frame, after)?;
            return Ok(HandOver { from: Replacement { after: to.before.clone(), ..emptied }, to });
        }
        if frame != latest {
            return Err(Error::FrameNotLatest(frame));
        }
        if taker.progress().mid_frame || taker.is_finished() {
            return Err(Error::CannotTakeFrame);
        }
        let (frame, before) = (taker.frame_in_play(), Vec::new());
        Ok(HandOver { from: emptied, to: Replacement { game, player: to, frame, before, after, was_finished: false } })
    }
}
