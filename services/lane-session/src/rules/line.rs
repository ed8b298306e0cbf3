//! A line: one player's balls in one game.

use boliche_journal::Time;

use super::{
    error::Misfit,
    numbers::{FrameNumber, LaneNumber, NoTap, PlayerId},
    player::Player,
};

/// A ball as it was reported. Only the scoring service knows what it means.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ball {
    pub(crate) pins: Option<i32>,
    pub(crate) foul: bool,
    pub(crate) standing: Vec<i32>,
    pub(crate) split: bool,
    pub(crate) cleared: bool,
}

/// What the scoring service says of a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) scratch: i32,
    /// If every ball that is left misses. Only a match asks for it.
    pub(crate) min_possible: i32,
    pub(crate) finished_frames: usize,
    pub(crate) mid_frame: bool,
    pub(crate) complete: bool,
    pub(crate) perfect: bool,
}

/// When and where one of a session's events happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub(crate) revision: i64,
    pub(crate) time: Time,
    pub(crate) lane: LaneNumber,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) player: PlayerId,
    /// Who began it and how many balls they bowled, if `player` took it over from them.
    pub(crate) begun_by: Option<(PlayerId, usize)>,
    pub(crate) handicap: i32,
    pub(crate) no_tap: NoTap,
    /// Kept by frame, so that a correction moves no other ball.
    pub(crate) frames: Vec<Vec<Ball>>,
    /// When each frame was begun.
    pub(super) begun: Vec<Moment>,
    pub(crate) last_ball_at: Time,
    /// When its balls, its handicap, or its player's name or bowler id last changed.
    pub(crate) changed: Moment,
    /// `None` from a change of the balls until they are scored.
    pub(super) scored: Option<Progress>,
}

impl Line {
    pub(super) fn new(player: &Player, now: Moment) -> Self {
        let Player { id, handicap, no_tap, .. } = *player;
        let (begun_by, frames, begun, scored) = Default::default();
        Self { player: id, begun_by, handicap, no_tap, frames, begun, last_ball_at: now.time, changed: now, scored }
    }

    /// Who began it.
    pub(crate) fn owner(&self) -> PlayerId {
        self.begun_by.map_or(self.player, |(player, _)| player)
    }

    pub(crate) fn progress(&self) -> Progress {
        self.scored.unwrap_or_default()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.progress().complete
    }

    pub(crate) fn total(&self) -> i32 {
        self.progress().scratch.saturating_add(self.handicap)
    }

    /// The frame that its next ball goes into.
    pub(crate) fn frame_in_play(&self) -> FrameNumber {
        FrameNumber::after(self.progress().finished_frames)
    }

    /// The balls of a frame that is begun.
    pub(super) fn frame(&self, frame: FrameNumber) -> Option<&[Ball]> {
        self.frames.get(frame.index()?).map(Vec::as_slice)
    }

    /// Gives new balls to a frame that is begun or is the next.
    pub(super) fn set_frame(&mut self, frame: FrameNumber, balls: Vec<Ball>, now: Moment) -> Result<(), Misfit> {
        if frame == FrameNumber::after(self.frames.len()) {
            self.frames.push(Vec::new());
            self.begun.push(now);
        }
        let old = frame.index().and_then(|index| self.frames.get_mut(index)).ok_or(Misfit::NoFrame(frame))?;
        if *old != balls {
            (*old, self.changed, self.scored) = (balls, now, None);
        }
        self.frames.pop_if(|last| last.is_empty());
        self.begun.truncate(self.frames.len());
        self.begun_by.take_if(|_| self.frames.is_empty());
        Ok(())
    }
}
