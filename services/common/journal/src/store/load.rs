//! Brings one record in memory level with the database, whether it is behind or, after a restore, ahead.

use std::sync::Arc;

use super::{
    locks::RecordLock,
    shared::{Current, Shared},
};
use crate::{
    error::{Damage, Error},
    model::{self, Model},
    projection::Projection,
    record::{Record, Stored},
    sql::read::{self, Head},
};

impl<M: Model> Shared<M> {
    /// A record with every change that has been acknowledged, here or by any replica.
    pub(super) async fn latest(&self, id: &str) -> Result<Current<M>, Error> {
        self.log.admit()?;
        match self.live.get(id) {
            Some(record) if !self.log.is_shared() => Ok(record),
            _ => self.refresh(&self.locks.lock(id).await).await,
        }
    }

    pub(super) async fn head(&self, id: &str) -> Result<Option<Head>, Error> {
        read::head(&mut self.log.reader(), id).await
    }

    /// Applies the events that memory lacks. If the database lacks one that memory has, it starts again from the first.
    pub(super) async fn refresh(&self, lock: &RecordLock) -> Result<Current<M>, Error> {
        let (id, known) = (lock.id(), self.live.get(lock.id()));
        let mut is_ahead = false;
        if let Some(known) = known.as_ref().filter(|known| known.state.is_ok()) {
            match self.catch_up(known).await {
                Ok(Some(record)) => return Ok(record),
                Ok(None) => is_ahead = true,
                Err(Error::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let loaded = self.load(id).await?.map(Arc::new);
        match (known, &loaded) {
            // Its retention has run out.
            (Some(known), None) if known.closed.is_some() => self.live.forget(id),
            (Some(known), _) if is_ahead || loaded.as_ref().is_none_or(|loaded| loaded.revision < known.revision) => {
                tracing::warn!(id, "the database has lost changes to a {}, and memory now follows it back", M::NAME);
                self.live.rewind(id, loaded.as_ref());
            }
            (known, Some(loaded)) => {
                if let (Err(damage), None) =
                    (&loaded.state, known.and_then(|known| known.state.as_ref().err().cloned()))
                {
                    tracing::error!(id, "a {} is damaged: {damage}", M::NAME);
                }
                self.live.publish(loaded);
            }
            (_, None) => {}
        }
        loaded.ok_or(Error::NotFound)
    }

    /// `None` if the database does not have the known record's latest event.
    async fn catch_up(&self, known: &Current<M>) -> Result<Option<Current<M>>, Error> {
        let mut events = read::events(&mut self.log.reader(), &known.id, known.revision, i64::MAX).await?;
        if events.first().map(Stored::stamp) != Some(known.stamp()) {
            return Ok(None);
        }
        events.remove(0);
        if events.is_empty() {
            return Ok(Some(known.clone()));
        }
        let record = Arc::new(model::replay(&*self.model, &known.id, Some(known), events).await?);
        self.live.publish(&record);
        Ok(Some(record))
    }

    async fn load(&self, id: &str) -> Result<Option<Record<M::State>>, Error> {
        let Some(head) = self.head(id).await? else { return Ok(None) };
        let events = read::events(&mut self.log.reader(), id, 1, i64::MAX).await;
        let replayed = async {
            let record = model::replay_all(&*self.model, id, head.closed.is_some(), events?).await?;
            self.check_claims(&record).await.map(|()| record)
        };
        match replayed.await {
            Err(Error::Damaged(damage)) => self.damaged(id, head, damage).await.map(Some),
            outcome => outcome.map(Some),
        }
    }

    /// An open record whose stored claims are not those of its events has lost its latest events, or those claims.
    async fn check_claims(&self, record: &Record<M::State>) -> Result<(), Error> {
        if record.closed.is_some()
            || read::claims(&mut self.log.reader(), &record.id).await? == record.projection.claims
        {
            return Ok(());
        }
        // Unless another replica has changed it since its events were read.
        match self.head(&record.id).await? {
            Some(head) if head.latest == record.stamp() => {
                Err(Damage::new("its claims disagree with its events").into())
            }
            _ => Ok(()),
        }
    }

    /// What the derived tables still say of a record whose events cannot be read.
    async fn damaged(&self, id: &str, head: Head, damage: Damage) -> Result<Record<M::State>, Error> {
        let Head { opened, closed, retention, latest, .. } = head;
        let claims = read::claims(&mut self.log.reader(), id).await?;
        let projection = Projection { closed: closed.is_some(), retention, claims, ..Projection::default() };
        let (id, revision, changed) = (id.to_owned(), latest.revision, latest.time);
        Ok(Record { id, revision, opened, changed, closed, state: Err(damage), projection })
    }
}
