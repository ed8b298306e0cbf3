//! The journal's errors, with claims put as lanes.

use boliche_journal::{Error, Failure};
use boliche_runtime::{refusal, refusal_with};
use tonic::{Code, Status};

use crate::{model::Sessions, rules::LaneNumber, wire::projection::lane_of_key};

pub(super) fn status(failure: impl Into<Failure<Status>>) -> Status {
    match failure.into() {
        Failure::Journal(Error::Claimed(key)) if let Some(lane) = lane_of_key(&key) => {
            let message = format!("lane {lane} is taken; choose a free lane, or close its session");
            refusal_with(Code::FailedPrecondition, "LANE_TAKEN", message, [("lane", lane.to_string())])
        }
        Failure::Journal(Error::Unclaimed(key)) if let Some(lane) = lane_of_key(&key) => lane_free(lane),
        failure => boliche_journal_grpc::status::<Sessions>(failure),
    }
}

pub(super) fn lane_free(lane: LaneNumber) -> Status {
    refusal(Code::NotFound, "LANE_FREE", format!("lane {lane} has no open session; open one first"))
}
