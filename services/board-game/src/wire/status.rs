//! The status of each refusal.

use boliche_journal::Failure;
use boliche_runtime::refusal;
use tonic::{Code, Status};

use crate::{
    model::Tables,
    rules::{Error, Misfit},
};

impl From<Misfit> for Status {
    fn from(misfit: Misfit) -> Self {
        refusal(Code::DataLoss, "DATA_DAMAGED", misfit.to_string())
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let reason = match error {
            Error::GameOver => "GAME_OVER",
            Error::TooManyMoves => "TOO_MANY_MOVES",
            Error::NothingToUndo => "NOTHING_TO_UNDO",
            Error::Overflow(_) => "MONEY_OVERFLOW",
        };
        refusal(Code::FailedPrecondition, reason, error.to_string())
    }
}

pub(crate) fn status(failure: impl Into<Failure<Status>>) -> Status {
    boliche_journal_grpc::status::<Tables>(failure)
}
