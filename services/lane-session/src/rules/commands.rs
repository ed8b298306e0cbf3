//! What may be asked of a session, and the event that each wish becomes.

use super::{
    Ball, Bowled, Error, Event, Handicap, MAX_GAMES, MAX_PLAYERS, MAX_PLAYERS_EVER, NewPlayer, Player, PlayerId,
    Progress, Replacement, Session, count, game::Game, nth,
};

/// What is `None` stays as it is.
#[derive(Clone)]
pub(crate) struct PlayerChange {
    pub(crate) name: Option<String>,
    pub(crate) away: Option<bool>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) no_tap: Option<i32>,
}

pub(crate) fn check_party_size(players: usize) -> Result<(), Error> {
    if (1..=MAX_PLAYERS).contains(&players) { Ok(()) } else { Err(Error::PartySize(players)) }
}

pub(crate) fn check_games_bought(games: i32, begun: i32) -> Result<(), Error> {
    if games == 0 || (begun..=MAX_GAMES).contains(&games) { Ok(()) } else { Err(Error::GamesBought { least: begun }) }
}

impl Session {
    /// A game and its number. 0 asks for the current one.
    pub(crate) fn game(&self, asked: i32) -> Result<(i32, &Game), Error> {
        let number = if asked == 0 { self.game_number() } else { asked };
        let game = nth(&self.games, number).ok_or(Error::NoSuchGame { asked, games: self.game_number() })?;
        Ok((number, game))
    }

    /// Gives a ball to the player who is up. Whether it is possible is for the scoring service to say.
    pub(crate) fn deal(&self, ball: Ball) -> Result<Bowled, Error> {
        let line = self.up().ok_or(Error::GameOver)?;
        Ok(Bowled { game: self.game_number(), player: line.player, frame: line.progress().finished_frames + 1, ball })
    }

    pub(crate) fn undo(&self) -> Result<Event, Error> {
        let step = self.steps.last().ok_or(Error::NothingToUndo)?;
        let (game, current) = self.game(0)?;
        let line = current.line(step.player).ok_or(Error::NothingToUndo)?;
        let before = nth(&line.frames, step.frame).cloned().unwrap_or_default();
        let all_but_the_last = before.split_last().map(|(_, rest)| rest);
        let after = step.replaced.as_deref().or(all_but_the_last).unwrap_or_default().to_vec();
        Ok(Event::Undone(Replacement { game, player: step.player, frame: step.frame, before, after }))
    }

    /// The first half of a correction. Its balls are then scored, and `confirm` gives the event.
    pub(crate) fn propose(
        &self,
        game: i32,
        player: PlayerId,
        frame: i32,
        after: Vec<Ball>,
    ) -> Result<Replacement, Error> {
        let (game, lines) = self.game(game)?;
        let frames = &lines.line(player).ok_or(Error::NoSuchPlayer)?.frames;
        let before = nth(frames, frame).ok_or(Error::FrameNotBegun { asked: frame, begun: count(frames) })?.clone();
        Ok(Replacement { game, player, frame, before, after })
    }

    /// `reached` is how far the line gets with the new balls and none after them.
    pub(crate) fn confirm(&self, change: Replacement, reached: Progress) -> Result<Event, Error> {
        let line = self.game(change.game)?.1.line(change.player).ok_or(Error::NoSuchPlayer)?;
        if reached.finished_frames + i32::from(reached.mid_frame) > change.frame {
            return Err(Error::FrameOverrun(change.frame));
        }
        let past_bowling = change.game < self.game_number() || !self.party.contains(&change.player);
        let must_finish = change.frame < count(&line.frames) || (past_bowling && line.progress().complete);
        if must_finish && reached.finished_frames < change.frame {
            return Err(Error::FrameUnfinished(change.frame));
        }
        Ok(Event::Corrected(change))
    }

    pub(crate) fn add_player(&self, player: NewPlayer) -> Result<Event, Error> {
        if self.party.len() >= MAX_PLAYERS {
            return Err(Error::LaneFull);
        }
        if self.everyone.len() >= MAX_PLAYERS_EVER {
            return Err(Error::TooManyPlayers);
        }
        Ok(Event::PlayerAdded(player.admit(count(&self.everyone) + 1, self.basis)))
    }

    pub(crate) fn update_player(&self, id: PlayerId, change: PlayerChange) -> Result<Event, Error> {
        let player = self.member(id)?;
        Ok(Event::PlayerUpdated(Player {
            id,
            name: change.name.unwrap_or_else(|| player.name.clone()),
            handicap: change.handicap.map_or(player.handicap, |handicap| handicap.pins(self.basis)),
            no_tap: change.no_tap.unwrap_or(player.no_tap),
            away: change.away.unwrap_or(player.away),
        }))
    }

    pub(crate) fn remove_player(&self, id: PlayerId) -> Result<Event, Error> {
        self.member(id)?;
        if self.party.len() == 1 {
            return Err(Error::LastPlayer);
        }
        let keeps_line = self.game(0)?.1.line(id).is_some_and(|line| line.progress().complete);
        Ok(Event::PlayerRemoved { player: id, keeps_line })
    }

    pub(crate) fn start_next_game(&self) -> Result<Event, Error> {
        let (number, game) = self.game(0)?;
        // Someone who joins between two games need not bowl the first one alone.
        let has_a_finisher = game.lines.iter().any(|line| line.progress().complete);
        if !self.in_play().all(|line| has_a_finisher && line.frames.is_empty()) {
            return Err(Error::GameNotOver);
        }
        if number >= MAX_GAMES {
            return Err(Error::TooManyGames);
        }
        if number == self.games_bought {
            return Err(Error::NoGamesLeft(number));
        }
        Ok(Event::GameStarted(number + 1))
    }

    pub(crate) fn set_games_bought(&self, games: i32) -> Result<Event, Error> {
        check_games_bought(games, self.game_number()).map(|()| Event::GamesBought(games))
    }

    pub(crate) fn move_to(&self, lane: i32) -> Result<Event, Error> {
        if lane == self.lane { Err(Error::SameLane(lane)) } else { Ok(Event::Moved(lane)) }
    }

    fn member(&self, id: PlayerId) -> Result<&Player, Error> {
        self.party().find(|player| player.id == id).ok_or(Error::NoSuchPlayer)
    }
}
