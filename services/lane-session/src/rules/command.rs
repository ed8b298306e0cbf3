//! What may be asked of a session, and the event that each command becomes.

use super::{
    error::Error,
    event::{Bowled, Event, Options, Resumption},
    line::Ball,
    matches::{Terms, check_pair},
    numbers::{FrameNumber, GameNumber, LaneNumber, MAX_GAMES, NoTap, PlayerId},
    player::{Handicap, NewPlayer},
    session::Session,
};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Roll(Ball),
    RollOn(LaneNumber, Ball),
    /// A ball that was bowled in a practice that has ended since.
    Practise(LaneNumber),
    Undo,
    UndoOn(LaneNumber),
    /// With no game, the current one.
    Correct {
        game: Option<GameNumber>,
        player: PlayerId,
        frame: FrameNumber,
        balls: Vec<Ball>,
    },
    /// With no game, the current one; with no frame, the latest of `from`.
    HandOver {
        game: Option<GameNumber>,
        from: PlayerId,
        frame: Option<FrameNumber>,
        to: PlayerId,
        exchange: bool,
    },
    AddPlayer(NewPlayer),
    UpdatePlayer(PlayerId, PlayerChange),
    RemovePlayer(PlayerId),
    Substitute {
        player: PlayerId,
        substitute: NewPlayer,
        from_next_game: bool,
    },
    Reorder(Vec<PlayerId>),
    PutUp(PlayerId),
    StartNextGame,
    SetGamesBought(i32),
    AddGames(i32),
    AddMinutes(i32),
    SetClock {
        stopped: bool,
    },
    UpdateOptions(Options),
    Move(LaneNumber),
    Park,
    Close,
    SetPractice(bool),
    SetTerms(Terms),
}

impl Command {
    /// The one lane that it is about.
    pub(crate) fn lane(&self) -> Option<LaneNumber> {
        if let Self::RollOn(lane, _) | Self::UndoOn(lane) = self { Some(*lane) } else { None }
    }
}

/// What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerChange {
    pub(crate) name: Option<String>,
    pub(crate) away: Option<bool>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) no_tap: Option<NoTap>,
    pub(crate) bumpers: Option<bool>,
    pub(crate) bowler_id: Option<String>,
}

pub(crate) fn check_games_bought(games: i32, current: GameNumber) -> Result<(), Error> {
    let fits = games == 0 || (current.get()..=MAX_GAMES).contains(&games);
    if fits { Ok(()) } else { Err(Error::GamesBought { least: current }) }
}

impl Session {
    /// Whether balls and no-taps are possible is for the scoring service to say. New balls for a frame must also pass
    /// [`check_correction`](Self::check_correction).
    pub(crate) fn decide(&self, command: Command) -> Result<Event, Error> {
        if let Some(fixture) = &self.fixture {
            self.check_in_match(fixture, &command)?;
        }
        match command {
            Command::Roll(ball) => self.deal(ball).map(Event::Bowled),
            Command::RollOn(lane, ball) => self.deal_on(lane, ball),
            Command::Practise(lane) => Ok(Event::Practised(lane)),
            Command::Undo => self.undo(None),
            Command::UndoOn(lane) => self.check_on(lane).and_then(|()| self.undo(Some(lane))),
            Command::Correct { game, player, frame, balls } => {
                self.replacement(game.unwrap_or(self.current_game()), player, frame, balls).map(Event::Corrected)
            }
            Command::HandOver { game, from, frame, to, exchange } => {
                self.hand_over(game.unwrap_or(self.current_game()), from, frame, to, exchange).map(Event::HandedOver)
            }
            Command::AddPlayer(player) => self.admit(player).map(Event::PlayerAdded),
            Command::UpdatePlayer(id, change) => self.updated(id, change).map(Event::PlayerUpdated),
            Command::RemovePlayer(id) => self.removal(id),
            Command::Substitute { player, substitute, from_next_game } => {
                self.substitution(player, substitute, from_next_game)
            }
            Command::Reorder(order) => self.check_order(&order).map(|()| Event::Reordered(order)),
            Command::PutUp(id) => self.check_put_up(id).map(|()| Event::PutUp(id)),
            Command::StartNextGame => self.next_game().map(Event::GameStarted),
            Command::SetGamesBought(games) => {
                check_games_bought(games, self.current_game()).map(|()| Event::GamesBought(games))
            }
            Command::AddGames(games) => self.games_with(games).map(Event::GamesBought),
            Command::AddMinutes(minutes) => self.clock.check_added(minutes).map(|()| Event::MinutesAdded(minutes)),
            Command::SetClock { stopped } if stopped != self.clock.stopped => Ok(Event::ClockSet { stopped }),
            Command::SetClock { stopped } => Err(if stopped { Error::ClockStopped } else { Error::ClockNotStopped }),
            Command::UpdateOptions(options) => Ok(Event::OptionsSet(options)),
            Command::Park if self.parked => Err(Error::Parked),
            Command::Park => Ok(Event::Parked),
            Command::Move(lane) if Some(lane) == self.held_lane() => Err(Error::SameLane(lane)),
            Command::Move(lane) => Ok(Event::Moved(lane)),
            Command::Close => Ok(Event::Closed),
            Command::SetPractice(practice) => self.check_practice(practice).map(|()| Event::PracticeSet(practice)),
            Command::SetTerms(terms) => self.checked_terms(terms).map(Event::TermsSet),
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

    /// The move to the lane of a party that takes this one's.
    pub(crate) fn swap_with(&self, other: &Self) -> Result<Event, Error> {
        if self.fixture.is_some() != other.fixture.is_some() {
            return Err(Error::UnlikeSwap);
        }
        self.held_lane().and(other.held_lane()).map(Event::Moved).ok_or(Error::Parked)
    }

    /// How this session, which has the id `id`, goes on in a new one.
    pub(crate) fn resumption(&self, id: &str, lane: Option<LaneNumber>) -> Result<Resumption, Error> {
        lane.filter(|_| self.fixture.is_some()).map_or(Ok(()), check_pair)?;
        let finished = self.finished_lines().map(|(game, line)| (game, line.player)).collect();
        if self.closed { Ok(Resumption { previous: id.to_owned(), lane, finished }) } else { Err(Error::NotClosed) }
    }

    fn games_with(&self, added: i32) -> Result<i32, Error> {
        match self.games_bought {
            0 => Err(Error::NoGamesBought),
            bought if (1..=MAX_GAMES - bought).contains(&added) => Ok(bought + added),
            bought => Err(Error::GamesAdded { bought }),
        }
    }

    fn next_game(&self) -> Result<GameNumber, Error> {
        // In a match, a game that nobody has bowled would count as absent for all.
        if !self.is_game_over() || (self.fixture.is_some() && !self.is_settled(self.current_game())) {
            return Err(Error::GameNotOver);
        }
        match self.current_game().get() {
            MAX_GAMES.. => Err(Error::TooManyGames),
            begun if begun == self.games_bought => Err(Error::NoGamesLeft(begun)),
            _ => Ok(GameNumber::after(self.games.len())),
        }
    }
}
