//! How each event changes a session.

use std::sync::Arc;

use boliche_journal::Time;

use super::{
    error::Misfit,
    event::{Bowled, Event, Opening, Replacement},
    game::Game,
    line::{Line, Moment},
    numbers::{GameNumber, MAX_PLAYERS, PlayerId},
    player::Player,
    session::{Session, Step},
};

impl Session {
    pub(crate) fn open(opening: &Opening, time: Time) -> Result<Self, Misfit> {
        let Opening { lane, discipline, basis, games_bought, demo, .. } = *opening;
        let now = Moment { revision: 1, time, lane };
        let mut session = Self {
            discipline,
            basis,
            games_bought,
            demo,
            closed: false,
            opened: now,
            latest: now,
            everyone: Arc::new(opening.players.clone()),
            party: opening.players.iter().map(|player| player.id).collect(),
            games: Vec::new(),
            steps: Vec::new(),
        };
        session.start_game();
        opening.balls.iter().try_for_each(|bowled| session.bowl(bowled))?;
        Ok(session)
    }

    /// Lines whose balls it changes are left [`unscored`](Self::unscored).
    pub(crate) fn apply(&mut self, event: &Event, time: Time) -> Result<(), Misfit> {
        self.latest = Moment { revision: self.latest.revision + 1, time, ..self.latest };
        match event {
            Event::Opened(_) => return Err(Misfit::OpenedTwice),
            Event::Bowled(bowled) => self.bowl(bowled)?,
            Event::Corrected(change) => self.correct(change)?,
            Event::Undone(change) => {
                let latest = self.steps.iter().rposition(|step| step.player == change.player);
                self.steps.remove(latest.ok_or(Misfit::NothingToUndo(change.player))?);
                self.replace(change)?;
            }
            Event::PlayerAdded(player) => self.add(player),
            Event::PlayerUpdated(player) => self.update(player)?,
            Event::PlayerRemoved { player, keeps_line } => self.remove(*player, *keeps_line),
            Event::GameStarted(_) => self.start_game(),
            Event::GamesBought(games) => self.games_bought = *games,
            Event::Moved(lane) => self.latest.lane = *lane,
            Event::Closed => self.closed = true,
        }
        Ok(())
    }

    /// Adds a ball as a part of the latest event.
    pub(crate) fn bowl(&mut self, &Bowled { game, player, frame, ref ball }: &Bowled) -> Result<(), Misfit> {
        let now = self.latest;
        self.steps.push(Step { player, frame, replaced: None, was_finished: false });
        let line = self.line_mut(game, player)?;
        line.last_ball_at = now.time;
        let balls = line.frame(frame).unwrap_or_default().iter().chain([ball]).cloned().collect();
        line.set_frame(frame, balls, now)
    }

    fn correct(&mut self, change: &Replacement) -> Result<(), Misfit> {
        let Replacement { game, player, frame, was_finished, .. } = *change;
        if game == self.current_game() {
            self.steps.push(Step { player, frame, replaced: Some(change.before.as_slice().into()), was_finished });
        }
        self.replace(change)
    }

    fn replace(&mut self, change: &Replacement) -> Result<(), Misfit> {
        let now = self.latest;
        self.line_mut(change.game, change.player)?.set_frame(change.frame, change.after.clone(), now)
    }

    fn start_game(&mut self) {
        let lines = self.party().map(|player| Arc::new(Line::new(player, self.latest))).collect();
        self.games.push(Arc::new(Game { lines }));
        self.steps.clear();
    }

    fn add(&mut self, player: &Player) {
        Arc::make_mut(&mut self.everyone).push(player.clone());
        self.party.push(player.id);
        // Finished lines of players who have left may fill the sheet. The newcomer then starts with the next game.
        if let Some(game) = self.games.last_mut().filter(|game| game.lines.len() < MAX_PLAYERS) {
            Arc::make_mut(game).lines.push(Arc::new(Line::new(player, self.latest)));
        }
    }

    fn update(&mut self, player: &Player) -> Result<(), Misfit> {
        let (id, now) = (player.id, self.latest);
        let known = id.index().and_then(|index| Arc::make_mut(&mut self.everyone).get_mut(index));
        let before = std::mem::replace(known.ok_or(Misfit::NoPlayer(id))?, player.clone());
        if before.name != player.name {
            let lines = self.games.iter_mut().filter_map(|game| Arc::make_mut(game).line_mut(id));
            lines.for_each(|line| line.changed = now);
        }
        // Another no-tap would cut the balls already bowled into other frames.
        let has_bowled = self.steps.iter().any(|step| step.player == id);
        if let Ok(line) = self.line_mut(self.current_game(), id) {
            if line.handicap != player.handicap {
                (line.handicap, line.changed) = (player.handicap, now);
            }
            if !has_bowled {
                (line.no_tap, line.scored) = (player.no_tap, None);
            }
        }
        Ok(())
    }

    fn remove(&mut self, player: PlayerId, keeps_line: bool) {
        self.party.retain(|&id| id != player);
        if let Some(game) = self.games.last_mut().filter(|_| !keeps_line) {
            Arc::make_mut(game).lines.retain(|line| line.player != player);
            self.steps.retain(|step| step.player != player);
        }
    }

    fn line_mut(&mut self, game: GameNumber, player: PlayerId) -> Result<&mut Line, Misfit> {
        self.game_mut(game).and_then(|game| game.line_mut(player)).ok_or(Misfit::NoLine(game, player))
    }
}
