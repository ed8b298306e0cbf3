//! What the rules do not allow.

use super::numbers::{
    FrameNumber, GameNumber, LaneNumber, MAX_GAMES, MAX_MINUTES, MAX_PLAYERS, MAX_PLAYERS_EVER, PlayerId,
};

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
    #[error("the ball was bowled before the present game began; if it is missing, correct its frame")]
    EarlierGame,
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
    #[error("minutes_bought must be from 1 to {MAX_MINUTES}, or 0 to leave it open")]
    MinutesBought,
    #[error("minutes must be from {} to {}, and not 0, since {bought} are bought", -bought, MAX_MINUTES - bought)]
    MinutesAdded { bought: i32 },
    #[error("games must be at least 1, and bring the {bought} that are bought to no more than {MAX_GAMES}")]
    GamesAdded { bought: i32 },
    #[error("the party has no limit on its games; SetGamesBought gives it one")]
    NoGamesBought,
    #[error("the clock is stopped already")]
    ClockStopped,
    #[error("the clock has not been stopped")]
    ClockNotStopped,
    #[error("the party is parked; move it to a lane first")]
    Parked,
    #[error("the session is open; only a closed one can be resumed")]
    NotClosed,
    #[error("the party's time is up; the desk can add minutes")]
    TimeUp,
    #[error("this party's guests cannot {0}; ask at the desk")]
    GuestLimited(&'static str),
    #[error("player_ids must name everyone in the party once, and in a match keep each on their own side")]
    NotAnOrder,
    #[error("that player is away, or has no frame left in this game")]
    CannotBeUp,
    #[error("a frame cannot be handed to the player who has it; name another")]
    SamePlayer,
    #[error("frame {0} is not that player's latest; exchange it, or correct the frames")]
    FrameNotLatest(FrameNumber),
    #[error("the other player is in the middle of a frame, or has none left; exchange the frames, or correct them")]
    CannotTakeFrame,
    #[error("those balls do not make a whole frame on the other line; correct the frames instead")]
    FrameDoesNotFit,
    #[error("nobody is up on lane {0}; wait for a bowler to cross over, or start the next game")]
    NobodyUp(LaneNumber),
    #[error("a match is on two lanes; give the lane that the ball was bowled on")]
    LaneRequired,
    #[error("the session is not on lane {0}")]
    NotOnLane(LaneNumber),
    #[error("a match needs the odd lane of a pair, not {0}")]
    EvenLane(LaneNumber),
    #[error("that bowler has since bowled on the other lane; undo there first, or correct the frame")]
    CrossedOver,
    #[error("the session is not a match")]
    NotAMatch,
    #[error("a match has one or two sides of up to {MAX_PLAYERS} players, and at least one player")]
    Sides,
    #[error("the match has begun; undo its balls first")]
    MatchBegun,
    #[error("a match keeps its places; mark the player as away, or bring in a substitute")]
    FixedPlaces,
    #[error("a match has the games that it was opened with, and no time limit")]
    FixedLength,
    #[error("a match's names and handicaps come from its league; change them there, or give an average")]
    FixedTerms,
    #[error("that place is vacant; bring in a substitute")]
    Vacant,
    #[error("someone of that name already has a place in this match")]
    AlreadyInMatch,
    #[error("a match can change lanes only with another match")]
    UnlikeSwap,
}

/// Why an event cannot follow those before it. No event that [`decide`](super::Session::decide) gives is such a one.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("the session is not opened first")]
    NotOpened,
    #[error("the session is opened twice")]
    OpenedTwice,
    #[error("the session is resumed while it is open")]
    NotClosed,
    #[error("there is no player {0}")]
    NoPlayer(PlayerId),
    #[error("player {1} has no line in game {0}")]
    NoLine(GameNumber, PlayerId),
    #[error("frame {0} is neither begun nor next")]
    NoFrame(FrameNumber),
    #[error("player {0} has nothing to take back")]
    NothingToUndo(PlayerId),
    #[error("the session is not a match")]
    NotAMatch,
}
