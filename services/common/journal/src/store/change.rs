//! How a command is decided, and decided again.
//!
//! A command is tried against memory, and the database's constraints catch whatever memory did not know. Only a
//! refusal or a conflict costs a read: to see whether the request is a repeat, or the record is not as memory had it.

use super::{
    Store,
    locks::RecordLock,
    shared::{Current, Shared, check_id},
};
use crate::{
    command::{Conditions, Decision, Subject, Target},
    error::{Error, Failure},
    model::Model,
    sql::read,
    time::Time,
};

/// How often a command starts again because another replica changed its record first.
pub(super) const MAX_ATTEMPTS: usize = 16;

impl<M: Model> Store<M> {
    /// Opens a record. `decide` gives its first event and the state after it, or refuses.
    pub async fn create<E, F>(
        &self,
        conditions: &Conditions,
        decide: impl FnOnce(Time) -> F,
    ) -> Result<Current<M>, Failure<E>>
    where
        F: Future<Output = Result<(M::Event, M::State), E>>,
    {
        let shared = &self.shared;
        let attempt = async {
            let (now, id) = (shared.storage.now(), shared.storage.new_id());
            let (event, state) = decide(now).await.map_err(Failure::Refused)?;
            Ok(shared
                .commit(shared.locks.lock(&id).await, conditions, None, now, Decision::Apply(event, state))
                .await?)
        };
        match attempt.await {
            Ok(record) => Ok(record),
            Err(failure) => match shared.changed_by(conditions).await? {
                Some(id) => Ok(shared.refresh(&shared.locks.lock(&id).await).await?),
                None => Err(failure),
            },
        }
    }

    /// Changes an open record. `permit` may refuse the caller before any record is loaded. `decide` gives what to
    /// store, or refuses; it may be asked again with another revision. A repeated request changes nothing, and gets
    /// its record's current state.
    pub async fn change<E, F>(
        &self,
        conditions: &Conditions,
        target: Target<'_>,
        permit: impl Fn(Subject<'_>) -> Result<(), E>,
        decide: impl Fn(Current<M>, Time) -> F,
    ) -> Result<Current<M>, Failure<E>>
    where
        F: Future<Output = Result<Decision<M>, E>>,
    {
        let shared = &self.shared;
        for _ in 0..MAX_ATTEMPTS {
            let mut tried = None;
            let attempt = async {
                let (lock, before) = shared.begin(conditions, target, &permit).await?;
                tried = Some(before.clone());
                conditions.check_revision(before.revision)?;
                let now = shared.storage.now();
                let decision = decide(before.clone(), now).await.map_err(Failure::Refused)?;
                Ok(shared.commit(lock, conditions, Some(&before), now, decision).await?)
            };
            let failure: Failure<E> = match attempt.await {
                Ok(record) => return Ok(record),
                Err(failure) => failure,
            };
            if let Some(id) = shared.changed_by(conditions).await? {
                permit(Subject { id: &id, closed: false }).map_err(Failure::Refused)?;
                // Under the lock, since the first request may be stored and not yet published.
                return Ok(shared.refresh(&shared.locks.lock(&id).await).await?);
            }
            if !shared.is_worth_retrying(failure.of_journal(), tried.as_slice()).await? {
                return Err(failure);
            }
        }
        Err(Error::Contended.into())
    }
}

impl<M: Model> Shared<M> {
    /// Locks the target, and gives it if it is open. `Contended` means that it let go of its claim meanwhile.
    pub(super) async fn begin<E>(
        &self,
        conditions: &Conditions,
        target: Target<'_>,
        permit: impl Fn(Subject<'_>) -> Result<(), E>,
    ) -> Result<(RecordLock, Current<M>), Failure<E>> {
        let id = match target {
            Target::Id(id) => check_id(id).map(|()| id.to_owned())?,
            Target::Claim(key) => self.holder_id(key).await?.ok_or_else(|| Error::Unclaimed(key.to_owned()))?,
        };
        permit(Subject { id: &id, closed: false }).map_err(Failure::Refused)?;
        let lock = self.locks.lock(&id).await;
        let is_target = |record: &Current<M>| match target {
            Target::Id(_) => record.closed.is_none(),
            Target::Claim(key) => record.closed.is_none() && record.projection.claims.contains(key),
        };
        if let Some(record) = self.live.get(&id).filter(|record| is_target(record) && record.state.is_ok()) {
            return Ok((lock, record));
        }
        // A closed record is refused without folding it.
        let head = self.head(&id).await?.ok_or(Error::NotFound)?;
        let record = if head.closed.is_none() { Some(self.refresh(&lock).await?) } else { None };
        match (record, target) {
            (Some(record), _) if is_target(&record) => Ok((lock, record)),
            (_, Target::Claim(_)) => Err(Error::Contended.into()),
            (record, Target::Id(_)) => {
                permit(Subject { id: &id, closed: true }).map_err(Failure::Refused)?;
                conditions.check_revision(record.map_or(head.latest.revision, |record| record.revision))?;
                Err(Error::Closed.into())
            }
        }
    }

    /// Whether a command failed only because the records that it `tried`, if it got so far, had changed.
    pub(super) async fn is_worth_retrying(&self, error: Option<&Error>, tried: &[Current<M>]) -> Result<bool, Error> {
        match error {
            Some(Error::Contended) if tried.is_empty() => return Ok(true),
            // It may be stored, so another try could store it twice.
            Some(Error::Database(_) | Error::Corrupt(_) | Error::Stopping) => return Ok(false),
            _ => {}
        }
        for record in tried {
            if self.refresh(&self.locks.lock(&record.id).await).await?.stamp() != record.stamp() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) async fn holder_id(&self, claim: &str) -> Result<Option<String>, Error> {
        if self.knows_all() {
            return Ok(self.live.holder(claim).map(|record| record.id.clone()));
        }
        read::holder(&mut self.log.reader(), claim).await
    }

    /// The record that this request has already changed, if it has.
    pub(super) async fn changed_by(&self, conditions: &Conditions) -> Result<Option<String>, Error> {
        let Some(receipt) = &conditions.receipt else { return Ok(None) };
        match read::request(&mut self.log.reader(), &receipt.request_id).await? {
            // A rewritten event has no digest.
            Some((_, digest)) if !digest.is_empty() && digest != receipt.digest => Err(Error::RequestIdReused),
            found => Ok(found.map(|(id, _)| id)),
        }
    }
}
