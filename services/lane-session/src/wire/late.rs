//! Reads balls that say when they were bowled, and answers for them.

use std::collections::HashSet;

use boliche_journal::{Conditions, Time};
use boliche_journal_grpc::conditions;
use boliche_runtime::{invalid, reason};
use tonic::Status;

use crate::{
    api::{self, roll_result::Outcome},
    rules::{Ball, Event},
    scored::ScoredSession,
};

/// Bounds how long one call keeps its session locked.
const MAX_ROLLS: usize = 50;

const CLEARING_MARKS: [&str; 2] = ["X", "/"];

pub(crate) struct LateBall {
    pub(crate) conditions: Conditions,
    pub(crate) ball: Ball,
    pub(crate) time: Time,
    /// It may have been bowled as early as this.
    pub(crate) earliest: Time,
    /// One of [`CLEARING_MARKS`], or empty.
    mark: String,
}

impl LateBall {
    pub(crate) fn new(conditions: Conditions, ball: Ball, time: Time) -> Self {
        Self { conditions, ball, time, earliest: time, mark: String::new() }
    }

    /// Whether [`check_mark`](Self::check_mark) needs its whole scorecard.
    pub(crate) fn is_marked(&self) -> bool {
        !self.mark.is_empty()
    }

    /// A strike where the sheet has a spare, or the reverse, shows that the sensor and the sheet are out of step.
    pub(crate) fn check_mark(&self, event: &Event, after: &ScoredSession) -> Result<(), Status> {
        let Event::Bowled(bowled) = event else { return Ok(()) };
        let scored = after.card(bowled.game, bowled.player).and_then(|card| card.frames.last()?.balls.last());
        match scored.map(|ball| ball.mark.as_str()) {
            Some(shown) if self.is_marked() && CLEARING_MARKS.contains(&shown) && shown != self.mark => {
                let message =
                    format!("the ball is marked {}, but in frame {} it would be {shown}", self.mark, bowled.frame);
                Err(invalid("mark", "INVALID_NOTATION", format!("{message}; look for a missing ball on the sheet")))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn balls(mut request: api::BatchRecordRollsRequest, now: Time) -> Result<Vec<LateBall>, Status> {
    if request.rolls.len() > MAX_ROLLS {
        let message = format!("the batch has {} rolls, and the limit is {MAX_ROLLS}; split it", request.rolls.len());
        return Err(invalid("rolls", "BATCH_TOO_LARGE", message));
    }
    for (index, roll) in request.rolls.iter_mut().enumerate() {
        if roll.request_id.is_empty() && !request.request_id.is_empty() {
            roll.request_id = format!("{}/{index}", request.request_id);
        }
    }
    let mut ids = HashSet::new();
    for (index, api::SensedRoll { request_id, mark, .. }) in request.rolls.iter().enumerate() {
        if !request_id.is_empty() && !ids.insert(request_id) {
            let message = "two rolls have the same request_id; give each its own";
            return Err(invalid(format!("rolls[{index}].request_id"), "INVALID_REQUEST_ID", message));
        }
        if !mark.is_empty() && !CLEARING_MARKS.contains(&mark.as_str()) {
            return Err(invalid(format!("rolls[{index}].mark"), "INVALID_NOTATION", "mark must be X, / or empty"));
        }
    }
    let read = |api::SensedRoll { ball, bowl_time, earliest_bowl_time, mark, request_id }| {
        // The times are no part of what a repeat must match, since a sensor may learn them better between two tries.
        let same = api::RecordRollRequest { lane: request.lane, ball, request_id, ..Default::default() };
        let (conditions, time) = (conditions(&same, &same.request_id, None)?, bowl_time.map_or(now, Time::from));
        let earliest = earliest_bowl_time.map_or(time, Time::from);
        Ok(LateBall { conditions, ball: same.ball.unwrap_or_default().into(), time, earliest, mark })
    };
    request.rolls.into_iter().map(read).collect()
}

pub(crate) fn result(placed: Result<String, Status>) -> api::RollResult {
    let refused = |status: Status| {
        Outcome::Error(api::RollError { reason: reason(&status), message: status.message().to_owned() })
    };
    api::RollResult { outcome: Some(placed.map_or_else(refused, Outcome::SessionId)) }
}
