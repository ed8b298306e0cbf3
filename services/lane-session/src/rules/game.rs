//! One game: a line for each player, and their standings.

use std::sync::Arc;

use super::{Player, PlayerId, index};

/// A ball as it was reported. Only the scoring service knows what it means.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ball {
    pub(crate) pins: Option<i32>,
    pub(crate) foul: bool,
    pub(crate) standing: Vec<i32>,
    pub(crate) split: bool,
}

/// What the scoring service says of a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) scratch: i32,
    pub(crate) finished_frames: i32,
    pub(crate) mid_frame: bool,
    pub(crate) complete: bool,
    pub(crate) perfect: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) player: PlayerId,
    pub(crate) handicap: i32,
    pub(crate) no_tap: i32,
    /// Kept by frame, so that a correction moves no other ball.
    pub(crate) frames: Vec<Vec<Ball>>,
    pub(crate) last_ball_at: i64,
    /// `None` from a change of the balls until they are scored.
    pub(super) scored: Option<Progress>,
}

/// Lines are shared between revisions, so that a ball copies only its own.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) lines: Vec<Arc<Line>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Title {
    Winner,
    Perfect,
    Loser,
}

impl Line {
    pub(super) fn new(player: &Player) -> Arc<Self> {
        let Player { id, handicap, no_tap, .. } = *player;
        Arc::new(Self { player: id, handicap, no_tap, frames: Vec::new(), last_ball_at: 0, scored: None })
    }

    pub(crate) fn progress(&self) -> Progress {
        self.scored.unwrap_or_default()
    }

    pub(crate) fn total(&self) -> i32 {
        self.progress().scratch.saturating_add(self.handicap)
    }

    /// The balls of a frame that is begun or is the next, to be changed.
    pub(super) fn change_frame(&mut self, frame: i32, change: impl FnOnce(&mut Vec<Ball>)) -> Option<()> {
        if index(frame)? == self.frames.len() {
            self.frames.push(Vec::new());
        }
        change(self.frames.get_mut(index(frame)?)?);
        self.frames.pop_if(|last| last.is_empty());
        self.scored = None;
        Some(())
    }
}

impl Game {
    pub(crate) fn line(&self, player: PlayerId) -> Option<&Line> {
        self.lines.iter().map(Arc::as_ref).find(|line| line.player == player)
    }

    pub(super) fn line_mut(&mut self, player: PlayerId) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.player == player).map(Arc::make_mut)
    }

    /// A line's rank and title among the finished ones, if it is finished itself.
    pub(crate) fn standing(&self, line: &Line) -> Option<(i32, Option<Title>)> {
        let totals = || self.lines.iter().filter(|other| other.progress().complete).map(|other| other.total());
        let rank = 1 + totals().map(|total| i32::from(total > line.total())).sum::<i32>();
        let title = if line.progress().perfect {
            Some(Title::Perfect)
        } else if rank == 1 {
            Some(Title::Winner)
        } else {
            (totals().min() == Some(line.total())).then_some(Title::Loser)
        };
        line.progress().complete.then_some((rank, title))
    }
}
