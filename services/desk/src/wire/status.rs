//! The status of each refusal.

use boliche_journal::Failure;
use boliche_runtime::{invalid, refusal, refusal_with};
use prost_types::Timestamp;
use tonic::{Code, Status};

use super::time::local_text;
use crate::{model::Bookings, rules::Error};

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let forbidden = |reason| refusal(Code::FailedPrecondition, reason, &message);
        let with = |reason, name, figure| refusal_with(Code::FailedPrecondition, reason, &message, [(name, figure)]);
        match error {
            Error::PartySize { .. } => invalid("players", "INVALID_PARTY_SIZE", &message),
            Error::TooManyNames(_) => invalid("player_names", "INVALID_PARTY_SIZE", &message),
            Error::TooManyLanes(_) => invalid("lane_count", "INVALID_LANE_COUNT", &message),
            Error::NoSuchLane(_) => refusal(Code::NotFound, "LANE_NOT_FOUND", &message),
            Error::StartPassed | Error::StartTooFar | Error::SkippedTime(_) | Error::RepeatedTime(_) => {
                bad_start("start_time", &error)
            }
            Error::SkippedDay(_) => invalid("date", "SKIPPED_TIME", &message),
            Error::ExtraNotOffered => invalid("name", "EXTRA_NOT_OFFERED", &message),
            Error::NoSuchExtra(_) => refusal(Code::NotFound, "EXTRA_NOT_FOUND", &message),
            Error::NoLaneFree(None) => forbidden("NO_LANE_FREE"),
            Error::NoLaneFree(Some((start, local))) => {
                let message = format!("{message}; the next start that would fit is {}", local.strftime("%F %H:%M"));
                let next =
                    [("next_start_time", Timestamp::from(start).to_string()), ("next_local_start", local_text(local))];
                refusal_with(Code::FailedPrecondition, "NO_LANE_FREE", message, next)
            }
            Error::LaneTaken(lane) => with("LANE_TAKEN", "lane", lane.to_string()),
            Error::LaneBlocked(lane) => with("LANE_BLOCKED", "lane", lane.to_string()),
            Error::RefundTooLarge(paid) => with("REFUND_TOO_LARGE", "paid_cents", paid.to_string()),
            Error::BeingSeated => forbidden("BEING_SEATED"),
            Error::NotYetDue => forbidden("NOT_YET_DUE"),
            Error::TooManyExtras => forbidden("TOO_MANY_EXTRAS"),
            Error::TooManyPayments => forbidden("TOO_MANY_PAYMENTS"),
        }
    }
}

/// A start can be given in either of two fields.
pub(super) fn bad_start(field: &str, error: &Error) -> Status {
    let reason = match error {
        Error::StartPassed => "START_PASSED",
        Error::SkippedTime(_) => "SKIPPED_TIME",
        Error::RepeatedTime(_) => "REPEATED_TIME",
        _ => "INVALID_START",
    };
    invalid(field, reason, error.to_string())
}

pub(crate) fn status(failure: impl Into<Failure<Status>>) -> Status {
    boliche_journal_grpc::status::<Bookings>(failure)
}
