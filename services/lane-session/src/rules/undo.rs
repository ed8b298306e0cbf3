//! What undo takes back.

use super::{
    error::Error,
    event::Replacement,
    session::{Session, Step},
};

impl Session {
    pub(super) fn undo(&self) -> Result<Replacement, Error> {
        let step = self.step_to_undo().ok_or(Error::NothingToUndo)?;
        let game = self.current_game();
        let line = self.line(game, step.player)?;
        let before = line.frame(step.frame).unwrap_or_default().to_vec();
        let all_but_the_last = before.split_last().map(|(_, rest)| rest);
        let after = step.replaced.as_deref().or(all_but_the_last).unwrap_or_default().to_vec();
        Ok(Replacement {
            game,
            player: step.player,
            frame: step.frame,
            before,
            after,
            was_finished: line.is_finished(),
        })
    }

    /// The latest step, unless taking it back would reopen the line of someone who has left, and could never finish it.
    /// That player's earlier steps then stay too.
    fn step_to_undo(&self) -> Option<&Step> {
        let mut settled = Vec::new();
        self.steps.iter().rev().find(|step| {
            if !self.party.contains(&step.player) && !step.was_finished && !settled.contains(&step.player) {
                settled.push(step.player);
            }
            !settled.contains(&step.player)
        })
    }
}
