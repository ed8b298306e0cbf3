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
    record::Record,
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

    /// Applies the events that memory lacks. If the database lacks or has rewritten one that memory has, it starts again
    /// from the first.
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
        let was_rewritten = known.as_ref().zip(loaded.as_ref()).is_some_and(|(known, it)| it.rewrites > known.rewrites);
        let is_ahead = is_ahead && !was_rewritten;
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

    /// `None` if the database does not have the known record's events as they were.
    async fn catch_up(&self, known: &Current<M>) -> Result<Option<Current<M>>, Error> {
        let mut events = read::events_from(&mut self.log.reader(), &known.id, known.stamp()).await?;
        if events.first().map(|first| first.stamp(known.rewrites)) != Some(known.stamp()) {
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
            // The count was read first, so a rewrite that came between the two reads is still noticed.
            let record = Record { rewrites: head.latest.rewrites, ..record };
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
        Ok(Record {
            id,
            revision,
            rewrites: latest.rewrites,
            opened,
            changed,
            closed,
            state: Err(damage),
            projection: Arc::new(projection),
        })
    }
}
