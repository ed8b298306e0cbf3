//! The status of each refusal.

use boliche_journal::{Error as JournalError, Failure};
use boliche_runtime::{invalid, refusal, refusal_with};
use tonic::{Code, Status};

use super::projection::lane_of_key;
use crate::{
    model::Sessions,
    rules::{Error, LaneNumber, Misfit},
};

impl From<Misfit> for Status {
    fn from(misfit: Misfit) -> Self {
        refusal(Code::DataLoss, "DATA_DAMAGED", format!("the change does not fit the stored session: {misfit}"))
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let forbidden = |reason| refusal(Code::FailedPrecondition, reason, &message);
        match error {
            Error::PartySize(_) => invalid("players", "INVALID_PARTY_SIZE", &message),
            Error::GamesBought { .. } => invalid("games_bought", "INVALID_GAMES_BOUGHT", &message),
            Error::FrameNotBegun { .. } => invalid("frame", "FRAME_NOT_BEGUN", &message),
            Error::FrameUnfinished(_) => invalid("balls", "FRAME_UNFINISHED", &message),
            Error::FrameOverrun(_) => invalid("balls", "FRAME_OVERRUN", &message),
            Error::NoSuchPlayer => refusal(Code::NotFound, "PLAYER_NOT_FOUND", &message),
            Error::NoSuchGame { .. } => refusal(Code::NotFound, "GAME_NOT_FOUND", &message),
            Error::LaneFull => forbidden("LANE_FULL"),
            Error::TooManyPlayers => forbidden("TOO_MANY_PLAYERS"),
            Error::LastPlayer => forbidden("LAST_PLAYER"),
            Error::GameOver | Error::EarlierGame => forbidden("GAME_OVER"),
            Error::GameNotOver => forbidden("GAME_NOT_OVER"),
            Error::NoGamesLeft(_) => forbidden("NO_GAMES_LEFT"),
            Error::TooManyGames => forbidden("TOO_MANY_GAMES"),
            Error::NothingToUndo => forbidden("NOTHING_TO_UNDO"),
            Error::SameLane(_) => forbidden("LANE_TAKEN"),
            Error::MinutesBought => invalid("minutes_bought", "INVALID_MINUTES", &message),
            Error::MinutesAdded { .. } => invalid("minutes", "INVALID_MINUTES", &message),
            Error::GamesAdded { .. } => invalid("games", "INVALID_GAMES_BOUGHT", &message),
            Error::NotAnOrder => invalid("player_ids", "INVALID_ORDER", &message),
            Error::SamePlayer => invalid("to_player_id", "CONFLICTING_FIELDS", &message),
            Error::NoGamesBought => forbidden("NO_GAMES_BOUGHT"),
            Error::ClockStopped => forbidden("CLOCK_STOPPED"),
            Error::ClockNotStopped => forbidden("CLOCK_NOT_STOPPED"),
            Error::Parked => forbidden("SESSION_PARKED"),
            Error::NotClosed => forbidden("SESSION_OPEN"),
            Error::TimeUp => forbidden("TIME_UP"),
            Error::CannotBeUp => forbidden("CANNOT_BE_UP"),
            Error::FrameNotLatest(_) => forbidden("FRAME_NOT_LATEST"),
            Error::CannotTakeFrame | Error::FrameDoesNotFit => forbidden("CANNOT_TAKE_FRAME"),
            Error::NobodyUp(_) => forbidden("NOBODY_UP"),
            Error::LaneRequired => invalid("lane", "MISSING_LANE", &message),
            Error::NotOnLane(_) => forbidden("NOT_ON_LANE"),
            Error::EvenLane(_) => invalid("lane", "INVALID_LANE", &message),
            Error::CrossedOver => forbidden("CROSSED_OVER"),
            Error::NotAMatch | Error::UnlikeSwap => forbidden("NOT_A_MATCH"),
            Error::Sides => invalid("sides", "INVALID_PARTY_SIZE", &message),
            Error::MatchBegun => forbidden("MATCH_BEGUN"),
            Error::FixedPlaces | Error::FixedLength | Error::FixedTerms => forbidden("FIXED_IN_A_MATCH"),
            Error::AlreadyInMatch => forbidden("ALREADY_IN_MATCH"),
            Error::Vacant => forbidden("CANNOT_BE_UP"),
            Error::GuestLimited(_) => refusal(Code::PermissionDenied, "GUEST_LIMITED", &message),
        }
    }
}

/// The journal's errors, with claims put as lanes.
pub(crate) fn status(failure: impl Into<Failure<Status>>) -> Status {
    match failure.into() {
        Failure::Journal(JournalError::Claimed(key)) if let Some(lane) = lane_of_key(&key) => {
            let message = format!("lane {lane} is taken; choose a free lane, or close its session");
            refusal_with(Code::FailedPrecondition, "LANE_TAKEN", message, [("lane", lane.to_string())])
        }
        Failure::Journal(JournalError::Unclaimed(key)) if let Some(lane) = lane_of_key(&key) => lane_free(lane),
        failure => boliche_journal_grpc::status::<Sessions>(failure),
    }
}

pub(crate) fn lane_free(lane: LaneNumber) -> Status {
    refusal(Code::NotFound, "LANE_FREE", format!("lane {lane} has no open session; open one first"))
}
