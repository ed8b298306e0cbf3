//! What the rules do not allow.

use super::numbers::{FrameNumber, GameNumber, LaneNumber, MAX_GAMES, MAX_PLAYERS, MAX_PLAYERS_EVER, PlayerId};

/// Why a command is refused.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("a party has 1 to {MAX_PLAYERS} players, not {0}")]
    PartySize(usize),
    #[error("the lane already has the limit of {MAX_PLAYERS} players; remove one first")]
    LaneFull,
    #[error("the session has had the limit of {MAX_PLAYERS_EVER} players; close it and open another")]
    TooManyPlayers,
    #[error("the last player cannot be removed; close the session instead")]
    LastPlayer,
    #[error("no player there has that player_id; use one that the session gave")]
    NoSuchPlayer,
    #[error("the session has no game {asked}; its games are 1 to {games}")]
    NoSuchGame { asked: GameNumber, games: GameNumber },
    #[error("the game is over; start the next game, or undo or correct a ball")]
    GameOver,
    #[error("the game is not over; finish it, or mark those who will not as away")]
    GameNotOver,
    #[error("the party has bowled all {0} of the games bought; raise games_bought first")]
    NoGamesLeft(i32),
    #[error("the session has reached the limit of {MAX_GAMES} games; close it and open another")]
    TooManyGames,
    #[error("games_bought must be from {least} to {MAX_GAMES}, or 0 to leave it open")]
    GamesBought { least: GameNumber },
    #[error("the current game has no ball or correction to take back; correct a frame to change an earlier game")]
    NothingToUndo,
    #[error("frame {asked} is not among the {begun} that the player has begun; only those can be corrected")]
    FrameNotBegun { asked: FrameNumber, begun: usize },
    #[error("these balls leave frame {0} unfinished, but play has gone past it; give all of its balls")]
    FrameUnfinished(FrameNumber),
    #[error("these balls run past the end of frame {0}; give only the balls of that frame")]
    FrameOverrun(FrameNumber),
    #[error("the party is already on lane {0}; choose another")]
    SameLane(LaneNumber),
}

/// Why an event cannot follow those before it. No event that [`decide`](super::Session::decide) gives is such a one.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("the session is not opened first")]
    NotOpened,
    #[error("the session is opened twice")]
    OpenedTwice,
    #[error("there is no player {0}")]
    NoPlayer(PlayerId),
    #[error("player {1} has no line in game {0}")]
    NoLine(GameNumber, PlayerId),
    #[error("frame {0} is neither begun nor next")]
    NoFrame(FrameNumber),
    #[error("player {0} has nothing to take back")]
    NothingToUndo(PlayerId),
}
