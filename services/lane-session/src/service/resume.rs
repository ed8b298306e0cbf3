//! A closed session, and the one that carries it on.

use boliche_journal::{Conditions, Current, Error, Failure, MAX_EVENTS, Record};
use boliche_journal_grpc::record_id;
use boliche_runtime::refusal;
use tonic::{Code, Status};

use super::Service;
use crate::{
    api::Session,
    model::{Sessions, State, party},
    rules::{Event, LaneNumber},
    wire::{earlier, request, status::status, view},
};

impl Service {
    pub(super) async fn resume(
        &self,
        conditions: &Conditions,
        id: &str,
        lane: Option<LaneNumber>,
        reason: &str,
    ) -> Result<Session, Status> {
        let (id, reason) = (record_id::<Sessions>(id)?, request::reason(reason)?);
        let created = self.store.create(conditions, |now| async move {
            self.check_not_resumed(id).await?;
            let record = self.store.get(id).await.map_err(status)?;
            let closed = party(&record).map_err(status)?;
            let event = Event::Resumed(closed.session.resumption(id, lane)?);
            if lane.is_none() {
                self.check_room_to_park().await?;
            }
            let (after, mut event) = (closed.after(&event, now)?, event.store(reason));
            self.check_lanes(&after)?;
            let history = self.store.history(id, 0, MAX_EVENTS).await;
            history.and_then(|history| earlier::put(&mut event, history)).map_err(status)?;
            // After an erasure between the two reads, the state would have a name that the events lack.
            if self.store.get(id).await.map_err(status)?.rewrites != record.rewrites {
                return Err(status(Error::Contended));
            }
            Ok((event, after.into()))
        });
        let created = created.await;
        // Of two that race, the claim lets one through.
        if let Err(Failure::Journal(Error::Claimed(_))) = created {
            self.check_not_resumed(id).await?;
        }
        view::whole_session(&*self.explained(created).await?).map_err(status)
    }

    /// The session that carries a record on; `None` if it is open, or has not been resumed.
    pub(super) async fn next_id(&self, record: &Record<State>) -> Result<Option<String>, Status> {
        if record.closed.is_some() { self.store.replacement(&record.id).await.map_err(status) } else { Ok(None) }
    }

    /// The last of the sessions that carry on `id`, or else that one.
    pub(super) async fn latest(&self, id: &str) -> Result<Current<Sessions>, Status> {
        let mut id = record_id::<Sessions>(id)?.to_owned();
        while let Some(next) = self.store.replacement(&id).await.map_err(status)? {
            id = next;
        }
        self.store.get(&id).await.map_err(status)
    }

    async fn check_not_resumed(&self, id: &str) -> Result<(), Status> {
        let Some(next) = self.store.replacement(id).await.map_err(status)? else { return Ok(()) };
        let message = format!("the session has been resumed already, as {next}; go on with that one");
        Err(refusal(Code::FailedPrecondition, "ALREADY_RESUMED", message))
    }
}
