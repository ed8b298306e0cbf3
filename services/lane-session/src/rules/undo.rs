//! What undo takes back.

use std::sync::Arc;

use super::{
    error::Error,
    event::{Event, HandOver, Replacement},
    line::Ball,
    numbers::{FrameNumber, LaneNumber, PlayerId},
    session::Session,
};

/// A change to one frame of the current game.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) player: PlayerId,
    pub(crate) frame: FrameNumber,
    pub(crate) kind: StepKind,
    /// The line is known to have been finished before it.
    pub(super) was_finished: bool,
    /// It has never been further back than a limited guest may undo.
    pub(super) is_recent: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum StepKind {
    Ball {
        was_put_up: bool,
    },
    Correction {
        replaced: Arc<[Ball]>,
    },
    /// One of the two steps of a frame that was handed over. They are taken back together.
    HandOver {
        replaced: Arc<[Ball]>,
        partner: PlayerId,
    },
}

impl Step {
    pub(super) fn is_ball(&self) -> bool {
        matches!(self.kind, StepKind::Ball { .. })
    }
}

impl Session {
    pub(super) fn undo(&self, lane: Option<LaneNumber>) -> Result<Event, Error> {
        let step = self.step_to_undo(lane).ok_or(Error::NothingToUndo)?;
        // Only a player's latest step can be taken back, and in a match that may be on the other lane.
        let latest = |player| self.steps.iter().rfind(|step| step.player == player);
        if !latest(step.player).is_some_and(|latest| std::ptr::eq(latest, step)) {
            return Err(Error::CrossedOver);
        }
        let StepKind::HandOver { partner, .. } = step.kind else { return self.reversal(step).map(Event::Undone) };
        let is_its_half =
            |other: &&Step| matches!(other.kind, StepKind::HandOver { partner, .. } if partner == step.player);
        let other = latest(partner).filter(is_its_half).ok_or(Error::CrossedOver)?;
        Ok(Event::HandOverUndone(HandOver { from: self.reversal(step)?, to: self.reversal(other)? }))
    }

    fn reversal(&self, &Step { player, frame, ref kind, .. }: &Step) -> Result<Replacement, Error> {
        let game = self.current_game();
        let line = self.line(game, player)?;
        let before = line.frame(frame).unwrap_or_default().to_vec();
        let after = match kind {
            StepKind::Ball { .. } => before.split_last().map(|(_, rest)| rest.to_vec()).unwrap_or_default(),
            StepKind::Correction { replaced } | StepKind::HandOver { replaced, .. } => replaced.to_vec(),
        };
        Ok(Replacement { game, player, frame, before, after, was_finished: line.is_finished() })
    }

    /// The latest step, of all or on a lane, unless taking it back would reopen the line of someone who has left, and
    /// could never finish it, or would move a frame to or from them. That player's earlier steps then stay too.
    pub(crate) fn step_to_undo(&self, lane: Option<LaneNumber>) -> Option<&Step> {
        let (has_left, mut settled) = (|id| !self.party.contains(&id), Vec::new());
        self.steps.iter().rev().find(|step| {
            let must_stay = match step.kind {
                StepKind::HandOver { partner, .. } => {
                    has_left(step.player) || has_left(partner) || settled.contains(&partner)
                }
                _ => has_left(step.player) && !step.was_finished,
            };
            if must_stay && !settled.contains(&step.player) {
                settled.push(step.player);
            }
            !settled.contains(&step.player) && lane.is_none_or(|lane| lane == self.lane_of_step(step))
        })
    }

    pub(super) fn lane_of_step(&self, step: &Step) -> LaneNumber {
        self.lane_of(self.current_game(), step.player, step.frame)
    }
}
