//! What may be asked of a session, and the event that each command becomes.

use super::{
    error::Error,
    event::{Bowled, Event, Replacement},
    line::{Ball, Progress},
    numbers::{FrameNumber, GameNumber, LaneNumber, MAX_GAMES, MAX_PLAYERS, MAX_PLAYERS_EVER, NoTap, PlayerId},
    player::{Handicap, NewPlayer, Player},
    session::Session,
};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Roll(Ball),
    Undo,
    /// With no game, the current one.
    Correct {
        game: Option<GameNumber>,
        player: PlayerId,
        frame: FrameNumber,
        balls: Vec<Ball>,
    },
    AddPlayer(NewPlayer),
    UpdatePlayer(PlayerId, PlayerChange),
    RemovePlayer(PlayerId),
    StartNextGame,
    SetGamesBought(i32),
    Move(LaneNumber),
    Close,
}

/// What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerChange {
    pub(crate) name: Option<String>,
    pub(crate) away: Option<bool>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) no_tap: Option<NoTap>,
}

pub(crate) fn check_party_size(players: usize) -> Result<(), Error> {
    if (1..=MAX_PLAYERS).contains(&players) { Ok(()) } else { Err(Error::PartySize(players)) }
}

pub(crate) fn check_games_bought(games: i32, current: GameNumber) -> Result<(), Error> {
    let fits = games == 0 || (current.get()..=MAX_GAMES).contains(&games);
    if fits { Ok(()) } else { Err(Error::GamesBought { least: current }) }
}

impl Session {
    /// Whether balls and no-taps are possible is for the scoring service to say. A correction must also pass
    /// [`check_correction`](Self::check_correction).
    pub(crate) fn decide(&self, command: Command) -> Result<Event, Error> {
        match command {
            Command::Roll(ball) => self.deal(ball).map(Event::Bowled),
            Command::Undo => self.undo().map(Event::Undone),
            Command::Correct { game, player, frame, balls } => {
                self.replacement(game.unwrap_or(self.current_game()), player, frame, balls).map(Event::Corrected)
            }
            Command::AddPlayer(player) => self.admit(player).map(Event::PlayerAdded),
            Command::UpdatePlayer(id, change) => self.updated(id, change).map(Event::PlayerUpdated),
            Command::RemovePlayer(id) => self.removal(id),
            Command::StartNextGame => self.next_game().map(Event::GameStarted),
            Command::SetGamesBought(games) => {
                check_games_bought(games, self.current_game()).map(|()| Event::GamesBought(games))
            }
            Command::Move(lane) if lane == self.lane() => Err(Error::SameLane(lane)),
            Command::Move(lane) => Ok(Event::Moved(lane)),
            Command::Close => Ok(Event::Closed),
        }
    }

    /// Whether [`decide`](Self::decide) would grant a command now.
    pub(crate) fn allows(&self, command: Command) -> bool {
        !self.closed && self.decide(command).is_ok()
    }

    /// Gives a ball to the player who is up.
    pub(crate) fn deal(&self, ball: Ball) -> Result<Bowled, Error> {
        let line = self.up().ok_or(Error::GameOver)?;
        Ok(Bowled { game: self.current_game(), player: line.player, frame: line.frame_in_play(), ball })
    }

    fn replacement(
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

    fn admit(&self, player: NewPlayer) -> Result<Player, Error> {
        if self.party.len() >= MAX_PLAYERS {
            return Err(Error::LaneFull);
        }
        if self.everyone.len() >= MAX_PLAYERS_EVER {
            return Err(Error::TooManyPlayers);
        }
        Ok(player.admit(PlayerId::after(self.everyone.len()), self.basis))
    }

    fn updated(&self, id: PlayerId, change: PlayerChange) -> Result<Player, Error> {
        let player = self.member(id)?;
        Ok(Player {
            id,
            name: change.name.unwrap_or_else(|| player.name.clone()),
            handicap: change.handicap.map_or(player.handicap, |handicap| handicap.pins(self.basis)),
            no_tap: change.no_tap.unwrap_or(player.no_tap),
            away: change.away.unwrap_or(player.away),
        })
    }

    fn removal(&self, id: PlayerId) -> Result<Event, Error> {
        self.member(id)?;
        if self.party.len() == 1 {
            return Err(Error::LastPlayer);
        }
        let keeps_line = self.current_lines().any(|line| line.player == id && line.is_finished());
        Ok(Event::PlayerRemoved { player: id, keeps_line })
    }

    fn next_game(&self) -> Result<GameNumber, Error> {
        // Someone who joins between two games need not bowl the first one alone.
        let has_a_finisher = self.current_lines().any(|line| line.is_finished());
        if !self.in_play().all(|line| has_a_finisher && line.frames.is_empty()) {
            return Err(Error::GameNotOver);
        }
        match self.current_game().get() {
            MAX_GAMES.. => Err(Error::TooManyGames),
            begun if begun == self.games_bought => Err(Error::NoGamesLeft(begun)),
            _ => Ok(GameNumber::after(self.games.len())),
        }
    }

    fn member(&self, id: PlayerId) -> Result<&Player, Error> {
        self.party().find(|player| player.id == id).ok_or(Error::NoSuchPlayer)
    }
}
