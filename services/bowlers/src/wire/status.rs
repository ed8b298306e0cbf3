//! The status of each refusal.

use boliche_journal::{Error as JournalError, Failure};
use boliche_runtime::{invalid, refusal};
use tonic::{Code, Status};

use crate::{model::Bowlers, rules::Error};

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let forbidden = |reason| refusal(Code::FailedPrecondition, reason, error.to_string());
        match error {
            Error::SameBowler => invalid("into_bowler_id", "CONFLICTING_FIELDS", error.to_string()),
            Error::DemoMerged => forbidden("DEMO_BOWLER"),
            Error::TooManyMerged => forbidden("TOO_MANY_MERGES"),
            Error::NotRemovable => forbidden("BOWLER_NOT_REMOVABLE"),
        }
    }
}

pub(crate) fn status(failure: impl Into<Failure<Status>>) -> Status {
    match failure.into() {
        Failure::Journal(JournalError::Closed) => {
            let message = "that bowler was merged into another, or removed; read them again";
            refusal(Code::FailedPrecondition, "BOWLER_CLOSED", message)
        }
        failure => boliche_journal_grpc::status::<Bowlers>(failure),
    }
}
