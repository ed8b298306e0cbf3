//! Events that change who is in the party.

use std::sync::Arc;

use crate::rules::{
    error::Misfit,
    line::Line,
    matches::Terms,
    numbers::{GameNumber, MAX_PLAYERS, PlayerId},
    player::{Player, is_same_name},
    session::Session,
    undo::StepKind,
};

impl Session {
    pub(super) fn add(&mut self, player: &Player) {
        Arc::make_mut(&mut self.everyone).push(player.clone());
        self.party.push(player.id);
        // Finished lines of players who have left may fill the sheet. The newcomer then starts with the next game.
        if let Some(game) = self.games.last_mut().filter(|game| game.lines.len() < MAX_PLAYERS) {
            Arc::make_mut(game).lines.push(Arc::new(Line::new(player, self.latest)));
        }
    }

    pub(super) fn update(&mut self, player: &Player) -> Result<(), Misfit> {
        let (id, now) = (player.id, self.latest);
        let known = id.index().and_then(|index| Arc::make_mut(&mut self.everyone).get_mut(index));
        let before = std::mem::replace(known.ok_or(Misfit::NoPlayer(id))?, player.clone());
        let is_relinked = before.bowler_id != player.bowler_id;
        if is_relinked || before.name != player.name {
            let lines = self.games.iter_mut().filter_map(|game| Arc::make_mut(game).line_mut(id));
            for line in lines {
                line.changed = now;
                // Only a bowler's scorecards have statistics.
                line.scored.take_if(|_| is_relinked);
            }
        }
        self.fit_line_to(player);
        Ok(())
    }

    pub(super) fn set_terms(&mut self, terms: &Terms) -> Result<(), Misfit> {
        for (side, terms) in self.fixture_mut().ok_or(Misfit::NotAMatch)?.sides.iter_mut().zip(&terms.sides) {
            side.terms = terms.clone();
        }
        terms.players.iter().try_for_each(|player| self.update(player))
    }

    pub(super) fn remove(&mut self, player: PlayerId, keeps_line: bool) {
        self.party.retain(|&id| id != player);
        self.substitutes.retain(|&(id, _)| id != player);
        if let Some(game) = self.games.last_mut().filter(|_| !keeps_line) {
            for line in Arc::make_mut(game).lines.extract_if(.., |line| line.player == player) {
                self.dropped_lines += usize::from(!line.frames.is_empty());
                Arc::make_mut(&mut self.dropped_frames).extend(&line.begun);
            }
            self.steps.retain(|step| step.player != player);
        }
    }

    pub(super) fn substitute(&mut self, player: PlayerId, substitute: &Player, game: GameNumber) {
        Arc::make_mut(&mut self.everyone).push(substitute.clone());
        self.substitutes.retain(|&(id, _)| id != player);
        if game > self.current_game() {
            return self.substitutes.push((player, substitute.id));
        }
        let comes_back =
            self.line(game, player).is_ok_and(|line| is_same_name(self.name(line.owner()), &substitute.name));
        if let Ok(line) = self.line_mut(game, player) {
            let balls = line.frames.iter().flatten().count();
            line.begun_by = line.begun_by.or((balls > 0).then_some((player, balls)));
            // Whoever is back before anyone else has bowled on it still has the whole game.
            line.begun_by.take_if(|(_, own)| comes_back && *own >= balls);
            (line.player, line.scored) = (substitute.id, None);
        }
        let in_steps = self.steps.iter_mut().flat_map(|step| match &mut step.kind {
            StepKind::HandOver { partner, .. } => [Some(&mut step.player), Some(partner)],
            _ => [Some(&mut step.player), None],
        });
        let in_round = self.last_round.iter_mut().flat_map(|round| &mut round.0).map(|(id, _)| id);
        let mentions = self.party.iter_mut().chain(&mut self.put_up).chain(in_steps.flatten()).chain(in_round);
        mentions.filter(|id| **id == player).for_each(|id| *id = substitute.id);
        self.fit_line_to(substitute);
    }

    /// The lines of those who have left go last.
    pub(super) fn reorder(&mut self, order: &[PlayerId]) {
        order.clone_into(&mut self.party);
        if let Some(game) = self.games.last_mut() {
            let place = |line: &Arc<Line>| order.iter().position(|&id| id == line.player).unwrap_or(order.len());
            Arc::make_mut(game).lines.sort_by_key(place);
        }
    }

    /// Gives a player's current line their handicap and no-tap.
    fn fit_line_to(&mut self, player: &Player) {
        let (id, now) = (player.id, self.latest);
        // Another no-tap would cut the balls already bowled into other frames.
        let has_bowled = self.steps.iter().any(|step| step.player == id);
        let is_open_play = self.fixture.is_none();
        if let Ok(line) = self.line_mut(self.current_game(), id) {
            if is_open_play && line.handicap != player.handicap {
                (line.handicap, line.changed) = (player.handicap, now);
            }
            if !has_bowled {
                (line.no_tap, line.scored) = (player.no_tap, None);
            }
        }
    }
}
