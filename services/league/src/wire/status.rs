//! The status of each refusal.

use boliche_journal::Failure;
use boliche_runtime::{invalid, refusal, refusal_with};
use tonic::{Code, Status};

use crate::{
    files::Remark,
    model::Leagues,
    rules::{Error, Fault},
};

impl From<Fault> for Status {
    fn from(fault: Fault) -> Self {
        invalid(&fault.field, fault.reason, fault.to_string())
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let forbidden = |reason| refusal(Code::FailedPrecondition, reason, &message);
        let in_week =
            |reason, week: i32| refusal_with(Code::FailedPrecondition, reason, &message, [("week", week.to_string())]);
        match error {
            Error::Invalid(fault) => fault.into(),
            Error::NoSuchTeam(_) => refusal(Code::NotFound, "TEAM_NOT_FOUND", &message),
            Error::NoSuchBowler => refusal(Code::NotFound, "BOWLER_NOT_FOUND", &message),
            Error::NoSuchWeek(_) => refusal(Code::NotFound, "WEEK_NOT_FOUND", &message),
            Error::NoSuchMatch { .. } => refusal(Code::NotFound, "MATCH_NOT_FOUND", &message),
            Error::HasScores(week) => in_week("HAS_SCORES", week),
            Error::OnALine(week) => in_week("BOWLER_ON_A_LINE", week),
            Error::AlreadyEntered(week) => in_week("HAS_SCORES", week),
            Error::OnTheLanes(week) => in_week("ON_THE_LANES", week),
            Error::TooLargeForLanes(_) => forbidden("TEAM_TOO_LARGE"),
            Error::NobodyToBowl => forbidden("NOBODY_TO_BOWL"),
            Error::Archived => forbidden("LEAGUE_ARCHIVED"),
            Error::Full { .. } => forbidden("LEAGUE_FULL"),
            Error::TooFewTeams => forbidden("TOO_FEW_TEAMS"),
            Error::RulesDoNotFit(_) => forbidden("RULES_DO_NOT_FIT"),
        }
    }
}

/// The refusal of an import, if it has errors.
pub(crate) fn malformed_files(errors: &[Remark]) -> Option<Status> {
    let more = if errors.len() > 1 { "; PreviewImport lists the other errors" } else { "" };
    errors.first().map(|first| invalid("files", "MALFORMED_FILE", format!("{first}{more}")))
}

pub(crate) fn status(failure: impl Into<Failure<Status>>) -> Status {
    boliche_journal_grpc::status::<Leagues>(failure)
}
