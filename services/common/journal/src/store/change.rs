//! How a command becomes an event: check, commit, publish, answer.
//!
//! A command is tried against memory, and the database's constraints catch whatever memory did not know. Only a
//! refusal or a conflict costs a read: to see whether the record has moved on, or the request is a repeat.

use boliche_runtime::{refusal, shutting_down};
use prost::Message;
use tokio::sync::oneshot;
use tonic::{Code, Status};
use uuid::Uuid;

use super::{Current, Shared, Store, check_id, turns::Turn};
use crate::{
    Command, Model, Record, Target, Time,
    sql::{Append, Outcome, Queued},
};

/// Bounds the time and memory that loading one record takes. Closing is always allowed.
const MAX_CHANGES: i64 = 50_000;

/// How often a command starts again because another replica changed its record first.
const MAX_ATTEMPTS: usize = 16;

type Decision<M> = Result<(<M as Model>::Event, <M as Model>::State), Status>;

impl<M: Model> Store<M> {
    /// Opens a record. `decide` gives its first event and the state after it, or refuses.
    pub async fn create<F>(&self, command: &Command, decide: impl FnOnce(Time) -> F) -> Result<Current<M>, Status>
    where
        F: Future<Output = Decision<M>>,
    {
        let (shared, now) = (&self.shared, Time::now());
        let attempt = async {
            let (event, state) = decide(now).await?;
            let turn = shared.turns.take(&Uuid::now_v7().to_string()).await;
            shared.commit(turn, command, None, now, &event, state).await
        };
        match attempt.await {
            Ok(record) => Ok(record),
            Err(refused) => shared.repeat(command).await?.ok_or(refused),
        }
    }

    /// Changes an open record. `decide` gives the event and the state after it, or refuses; it may be asked again
    /// with a newer revision. A repeated request changes nothing, and gets its record's current state.
    pub async fn change<F>(
        &self,
        command: &Command,
        target: Target<'_>,
        decide: impl Fn(Current<M>, Time) -> F,
    ) -> Result<Current<M>, Status>
    where
        F: Future<Output = Decision<M>>,
    {
        let shared = &self.shared;
        for _ in 0..MAX_ATTEMPTS {
            let (turn, before) = match shared.begin(command, target).await {
                Ok(Some(begun)) => begun,
                Ok(None) => continue,
                Err(refused) => return shared.repeat(command).await?.ok_or(refused),
            };
            let attempt = async {
                check::<M>(command, &before)?;
                let now = Time::now();
                let (event, state) = decide(before.clone(), now).await?;
                shared.commit(turn, command, Some(&before), now, &event, state).await
            };
            let refused = match attempt.await {
                Ok(record) => return Ok(record),
                // Trying again could store it twice.
                Err(unknown) if unknown.code() == Code::Unavailable => {
                    return shared.repeat(command).await?.ok_or(unknown);
                }
                Err(refused) => refused,
            };
            let moved_on = shared.refresh(&shared.turns.take(&before.id).await).await?.revision > before.revision;
            match shared.repeat(command).await? {
                Some(record) => return Ok(record),
                None if moved_on => continue,
                None => return Err(refused),
            }
        }
        Err(refusal(Code::Unavailable, "CONTENDED", format!("others keep changing this {} first; retry", M::NAME)))
    }
}

fn check<M: Model>(command: &Command, record: &Record<M::State>) -> Result<(), Status> {
    let (name, revision) = (M::NAME, record.revision);
    if record.closed.is_some() {
        command.caller.require_staff()?;
    }
    if let Some(expected) = command.expected_revision.filter(|&expected| expected != revision) {
        let message = format!("the {name} is at revision {revision}, not {expected}; read it, then decide again");
        return Err(refusal(Code::Aborted, "STALE_REVISION", message));
    }
    if record.closed.is_some() {
        let message = format!("the {name} is closed; only an open one can change");
        return Err(refusal(Code::FailedPrecondition, &format!("{}_CLOSED", name.to_uppercase()), message));
    }
    Ok(())
}

impl<M: Model> Shared<M> {
    /// Waits for the target's turn. `None` means that the party left the lane meanwhile.
    async fn begin(&self, command: &Command, target: Target<'_>) -> Result<Option<(Turn, Current<M>)>, Status> {
        let id = match target {
            Target::Id(id) => check_id::<M>(id).map(|()| id.to_owned())?,
            Target::Lane(lane) => self.id_on_lane(lane).await?.ok_or_else(|| {
                refusal(Code::NotFound, "LANE_FREE", format!("lane {lane} has no open {}; open one first", M::NAME))
            })?,
        };
        command.caller.require_key(&id)?;
        let turn = self.turns.take(&id).await;
        let is_target = |record: &Current<M>| match target {
            Target::Id(_) => true,
            Target::Lane(lane) => record.index.lane == lane && record.closed.is_none(),
        };
        let record = match self.live.get(&id).filter(is_target) {
            Some(record) => record,
            None => self.refresh(&turn).await?,
        };
        Ok(is_target(&record).then_some((turn, record)))
    }

    async fn commit(
        &self,
        turn: Turn,
        command: &Command,
        before: Option<&Current<M>>,
        time: Time,
        event: &M::Event,
        state: M::State,
    ) -> Result<Current<M>, Status> {
        let (revision, opened) = before.map_or((1, time), |before| (before.revision + 1, before.opened));
        let after = Self::record(turn.id(), revision, opened, time, state);
        if revision > MAX_CHANGES && after.closed.is_none() {
            let message = format!("the {} has reached the limit of 50,000 changes; close it and open another", M::NAME);
            return Err(refusal(Code::FailedPrecondition, "TOO_MANY_CHANGES", message));
        }
        let index = before.map(|before| &before.index);
        let reindex = (index != Some(&after.index)).then(|| (index.cloned().unwrap_or_default(), after.index.clone()));
        let (record, receipt) = (after.id.clone(), command.receipt.clone());
        let append = Append { record, revision, time, receipt, payload: event.encode_to_vec(), reindex };

        // The writer publishes and ends the turn, so memory follows the disk even if this caller has gone.
        let (live, published, (report, reported)) = (self.live.clone(), after.clone(), oneshot::channel());
        let then = Box::new(move |outcome| {
            if matches!(outcome, Outcome::Stored) {
                live.publish(&published);
            }
            drop(turn);
            report.send(outcome).ok();
        });
        self.journal.append(Queued { append, then }).await;
        match reported.await {
            Ok(Outcome::Stored) => Ok(after),
            // The caller rules out the other two conflicts before it passes this on.
            Ok(Outcome::Conflict) => {
                let message =
                    format!("lane {} is taken; choose a free lane, or close its {}", after.index.lane, M::NAME);
                Err(refusal(Code::FailedPrecondition, "LANE_TAKEN", message))
            }
            Ok(Outcome::Failed(status)) => Err(status),
            Err(_) => Err(shutting_down()),
        }
    }

    /// The current state of the record that this request has already changed, if it has.
    async fn repeat(&self, command: &Command) -> Result<Option<Current<M>>, Status> {
        let Some(receipt) = &command.receipt else { return Ok(None) };
        let Some((id, fingerprint)) = self.journal.request(&receipt.request_id).await? else { return Ok(None) };
        if fingerprint != receipt.fingerprint {
            let message = "that request_id was used for a different request; give each request its own, best a UUID";
            return Err(refusal(Code::AlreadyExists, "REQUEST_ID_REUSED", message));
        }
        command.caller.require_key(&id)?;
        // Under the turn, since the first request may be stored and not yet published.
        self.refresh(&self.turns.take(&id).await).await.map(Some)
    }
}
