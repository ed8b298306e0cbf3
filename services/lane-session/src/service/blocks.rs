//! Lanes that are out of service.

use boliche_journal::{Conditions, Current, Decision, Error, Failure, Target};
use boliche_proto::lane::events::v1::{self as stored, event::Kind};
use boliche_runtime::{refusal, refusal_with};
use tonic::{Code, Status};

use super::Service;
use crate::{
    api,
    model::{self, Block, Sessions, State},
    rules::{Event, LaneNumber},
    wire::{projection::block_key, status::status, view},
};

impl Service {
    pub(super) async fn block(
        &self,
        conditions: &Conditions,
        lane: LaneNumber,
        note: &str,
    ) -> Result<Option<api::Block>, Status> {
        let event =
            stored::Event { reason: note.to_owned(), kind: Some(Kind::Blocked(stored::Blocked { lane: lane.get() })) };
        let block = State::Block(Block { lane, note: note.to_owned(), lifted: false });
        let record = self.store.create(conditions, async |_| Ok((event, block))).await;
        Ok(view::block(&*self.explained(record).await?))
    }

    pub(super) async fn unblock(&self, conditions: &Conditions, lane: LaneNumber) -> Result<(), Status> {
        let lift = |record: Current<Sessions>, _| async move {
            let event = Event::Closed.store("");
            Ok(match model::block(&record) {
                Some(block) => Decision::Apply(event, State::Block(Block { lifted: true, ..block.clone() })),
                None => Decision::CloseDamaged(event),
            })
        };
        match self.store.change(conditions, Target::Claim(&block_key(lane)), |_| Ok(()), lift).await {
            Err(Failure::Journal(Error::Unclaimed(_))) => {
                Err(refusal(Code::FailedPrecondition, "LANE_NOT_BLOCKED", format!("lane {lane} is in service already")))
            }
            outcome => outcome.map(drop).map_err(status),
        }
    }

    /// Tells a lane that is blocked from one that is taken, which the claim alone does not.
    pub(super) async fn explained<T>(&self, outcome: Result<T, Failure<Status>>) -> Result<T, Status> {
        if let Err(Failure::Journal(Error::Claimed(key))) = &outcome
            && let Some(holder) = self.store.holder(key).await.map_err(status)?
            && let Some(Block { lane, .. }) = model::block(&holder)
        {
            let message = format!("lane {lane} is out of service; choose another, or unblock it");
            return Err(refusal_with(Code::FailedPrecondition, "LANE_BLOCKED", message, [("lane", lane.to_string())]));
        }
        outcome.map_err(status)
    }
}
