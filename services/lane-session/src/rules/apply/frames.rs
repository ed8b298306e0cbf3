//! Events that change the balls of a frame.

use crate::rules::{
    error::Misfit,
    event::{Bowled, HandOver, Replacement},
    line::Moment,
    numbers::MAX_GUEST_UNDOS,
    session::Session,
    undo::{Step, StepKind},
};

impl Session {
    /// Adds a ball as a part of the latest event.
    pub(crate) fn bowl(&mut self, &Bowled { game, player, frame, ref ball }: &Bowled) -> Result<(), Misfit> {
        let now = Moment { lane: self.lane_of(game, player, frame), ..self.latest };
        let was_put_up = self.put_up.take_if(|id| *id == player).is_some();
        self.advance(Step { player, frame, kind: StepKind::Ball { was_put_up }, was_finished: false, is_recent: true });
        let line = self.line_mut(game, player)?;
        line.last_ball_at = now.time;
        let balls = line.frame(frame).unwrap_or_default().iter().chain([ball]).cloned().collect();
        line.set_frame(frame, balls, now)
    }

    pub(super) fn correct(&mut self, change: &Replacement) -> Result<(), Misfit> {
        if change.game == self.current_game() {
            self.advance(step(change, StepKind::Correction { replaced: change.before.as_slice().into() }));
        }
        self.replace(change)
    }

    pub(super) fn exchange(&mut self, HandOver { from, to }: &HandOver) -> Result<(), Misfit> {
        if from.game == self.current_game() {
            for (change, other) in [(from, to), (to, from)] {
                let replaced = change.before.as_slice().into();
                self.advance(step(change, StepKind::HandOver { replaced, partner: other.player }));
            }
        }
        if to.before.is_empty() {
            self.put_up.take_if(|id| *id == to.player);
            self.line_mut(to.game, to.player)?.last_ball_at = self.line_mut(from.game, from.player)?.last_ball_at;
        }
        self.replace(from).and_then(|()| self.replace(to))
    }

    pub(super) fn take_back(&mut self, changes: &[&Replacement]) -> Result<(), Misfit> {
        changes.iter().try_for_each(|change| {
            let latest = self.steps.iter().rposition(|step| step.player == change.player);
            let step = self.steps.remove(latest.ok_or(Misfit::NothingToUndo(change.player))?);
            if matches!(step.kind, StepKind::Ball { was_put_up: true }) {
                self.put_up = Some(step.player);
            }
            self.replace(change)
        })
    }

    fn advance(&mut self, step: Step) {
        let lane = self.lane_of_step(&step);
        self.steps.push(step);
        let mut on_lane = self.steps.iter().enumerate().filter(|(_, step)| self.lane_of_step(step) == lane);
        let too_far_back = on_lane.nth_back(MAX_GUEST_UNDOS).map(|(index, _)| index);
        if let Some(step) = too_far_back.and_then(|index| self.steps.get_mut(index)) {
            step.is_recent = false;
        }
    }

    fn replace(&mut self, change: &Replacement) -> Result<(), Misfit> {
        let now = self.latest;
        self.line_mut(change.game, change.player)?.set_frame(change.frame, change.after.clone(), now)
    }
}

fn step(&Replacement { player, frame, was_finished, .. }: &Replacement, kind: StepKind) -> Step {
    Step { player, frame, kind, was_finished, is_recent: true }
}
