//! The way of every ball that says when it was bowled: to the party that held its lane then.

use std::{collections::BTreeMap, sync::Arc};

use boliche_journal::{Conditions, Error, Failure, Outcome, Record, Subject, Time};
use boliche_proto::lane::events::v1 as stored;
use boliche_runtime::{Caller, invalid, refusal};
use tonic::{Code, Status};

use super::{Service, permit};
use crate::{
    decide,
    model::{State, party},
    rules::{Hold, LaneNumber},
    scorer::Detail,
    wire::{late::LateBall, projection::lane_key, status::status},
};

/// A sensor whose clock is further ahead would give every late ball to the party of the moment.
const MAX_MICROS_AHEAD: i64 = 60_000_000;

/// The id of the session that has a ball, or why none has.
pub(super) type Placed = Result<String, Status>;

/// A ball, with the open session that bowled it.
struct Addressed<'a> {
    /// Its place in the call.
    index: usize,
    late: &'a LateBall,
    party: Result<(String, Hold), Status>,
}

impl Addressed<'_> {
    fn id(&self) -> Option<&str> {
        self.party.as_ref().ok().map(|(id, _)| id.as_str())
    }
}

impl AsRef<Conditions> for Addressed<'_> {
    fn as_ref(&self) -> &Conditions {
        &self.late.conditions
    }
}

impl Service {
    /// What becomes of each ball. An outage, or a caller who may not bowl there, fails them all.
    pub(super) async fn record_late(
        &self,
        caller: &Caller,
        lane: LaneNumber,
        balls: &[LateBall],
    ) -> Result<Vec<Placed>, Status> {
        permit::naming(caller, Some(lane))?;
        let permit = |id: &str| permit::by_id(caller, Subject { id, closed: false });
        let (mut addressed, mut placed) = (self.address(lane, balls).await.map_err(status)?, BTreeMap::new());
        addressed.iter().filter_map(Addressed::id).try_for_each(permit)?;
        // The sort is stable, so each party's balls keep their order.
        addressed.sort_by(|one, other| one.id().cmp(&other.id()));
        let runs = Vec::from_iter(addressed.chunk_by(|one, next| one.id() == next.id()));
        for run in runs {
            let answers = self.record_run(caller, lane, run).await?;
            placed.extend(run.iter().map(|ball| ball.index).zip(answers));
        }
        // A repeat may name a session that its time does not lead to.
        placed.values().flatten().try_for_each(|id| permit(id))?;
        Ok(placed.into_values().collect())
    }

    /// Only an open session can take a ball, so no closed one is read, however long the venue's history is.
    async fn address<'a>(&self, lane: LaneNumber, balls: &'a [LateBall]) -> Result<Vec<Addressed<'a>>, Error> {
        if balls.is_empty() {
            return Ok(Vec::new());
        }
        let holder = self.store.holder(&lane_key(lane)).await?;
        let of_holder = |late: &LateBall| holder.as_ref().and_then(|holder| held_by(holder, lane, late.time));
        let others =
            if balls.iter().all(|late| of_holder(late).is_some()) { Vec::new() } else { self.store.all_open().await? };
        let latest = Time(self.store.now().0.saturating_add(MAX_MICROS_AHEAD));
        let find = |late: &LateBall| {
            if late.time > latest {
                return Err(invalid("bowl_time", "INVALID_TIME", "bowl_time is in the future; set the sensor's clock"));
            }
            let of_others = others.iter().filter(|record| record.state.is_ok());
            let of_others = of_others.filter_map(|record| held_by(record, lane, late.time));
            match of_holder(late).or_else(|| of_others.max_by_key(|(_, hold)| hold.since)) {
                Some((_, hold)) if late.earliest < hold.since => Err(changed_hands(format!(
                    "lane {lane} changed hands within the time in which the ball may have been bowled"
                ))),
                found => found.ok_or_else(|| no_party(lane)),
            }
        };
        Ok(balls.iter().enumerate().map(|(index, late)| Addressed { index, late, party: find(late) }).collect())
    }

    /// Balls that are all of one party, or all of none. They take one commit.
    async fn record_run<'a>(
        &self,
        caller: &Caller,
        lane: LaneNumber,
        run: &'a [Addressed<'a>],
    ) -> Result<Vec<Placed>, Status> {
        let mut refusal_of_all = no_party(lane);
        if let Some(id) = run.first().and_then(Addressed::id) {
            let decide = |ball: &'a Addressed<'a>, before: Arc<State>, now| async move {
                let is_last = run.last().is_some_and(|last| last.index == ball.index);
                let detail = if is_last || ball.late.is_marked() { Detail::Whole } else { Detail::Progress };
                match self.decide_late(caller, lane, ball, &before, now, detail).await {
                    Err(outage) if !matches!(outage.code(), Code::InvalidArgument | Code::FailedPrecondition) => {
                        Err(outage)
                    }
                    decided => Ok(decided),
                }
            };
            match self.store.change_each(id, run, decide).await {
                Ok(outcomes) => return Ok(outcomes.into_iter().map(placed).collect()),
                Err(Failure::Journal(Error::Closed | Error::NotFound)) => {}
                Err(Failure::Journal(error @ (Error::TooManyEvents | Error::Damaged(_)))) => {
                    refusal_of_all = status(error)
                }
                Err(failure) => return Err(status(failure)),
            }
        }
        let mut answers = Vec::new();
        for ball in run {
            let earlier = self.store.outcome_of(ball.as_ref()).await.map_err(status)?;
            let refusal = ball.party.as_ref().err().unwrap_or(&refusal_of_all);
            answers.push(earlier.map_or_else(|| Err(refusal.clone()), placed));
        }
        Ok(answers)
    }

    async fn decide_late(
        &self,
        caller: &Caller,
        lane: LaneNumber,
        Addressed { late, party, .. }: &Addressed<'_>,
        before: &State,
        now: Time,
        detail: Detail,
    ) -> Result<(stored::Event, State), Status> {
        let (State::Party(before), Ok((_, hold))) = (before, party) else { return Err(status(Error::NotFound)) };
        // Only a sensor's ball follows a party that has left the key's lanes.
        if !matches!(caller, Caller::Sensor(_)) {
            permit::on_lanes(caller, Some(lane), &before.session)?;
        }
        let command = before.session.late_roll(*hold, late.time, late.ball.clone())?;
        let (event, after) = decide::decide(&self.store.model().scorer, before, caller, command, now, detail).await?;
        late.check_mark(&event, &after)?;
        Ok((event.store(""), after.into()))
    }
}

/// Of a damaged record only the opening is known. It counts as the holder since then, so that the damage is reported.
fn held_by(record: &Record<State>, lane: LaneNumber, time: Time) -> Option<(String, Hold)> {
    let hold = match party(record) {
        Ok(scored) => scored.session.hold_on(lane, time),
        Err(Error::Damaged(_)) if record.opened <= time => Some(Hold { since: record.opened, is_second: false }),
        Err(_) => None,
    };
    hold.map(|hold| (record.id.clone(), hold))
}

fn placed(outcome: Outcome<Status>) -> Placed {
    match outcome {
        Outcome::Stored(id) => Ok(id),
        Outcome::Failed(failure) => Err(status(failure)),
        Outcome::Overtaken => {
            let message =
                "the ball was refused before, and a later one has been recorded since; correct the frame instead";
            Err(refusal(Code::FailedPrecondition, "BALL_OVERTAKEN", message))
        }
    }
}

fn no_party(lane: LaneNumber) -> Status {
    changed_hands(format!("lane {lane} had no party when the ball was bowled, or that party's session has closed"))
}

fn changed_hands(message: String) -> Status {
    refusal(Code::FailedPrecondition, "LANE_CHANGED_HANDS", message)
}
