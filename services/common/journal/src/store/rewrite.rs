//! Rewrites a record's past, and all that is derived from it. Nothing else ever changes a stored event.

use std::{collections::HashSet, sync::Arc};

use prost::Message;

use super::{
    Store,
    change::MAX_ATTEMPTS,
    query::decode,
    shared::{Current, Shared, check_id},
};
use crate::{
    error::Error,
    model::{self, Model},
    projection::Projection,
    record::{Record, Stored},
    sql::{
        facts, read,
        rewrite::{self, Rewrite},
    },
    time::Time,
};

impl<M: Model> Store<M> {
    /// Up to `limit` ids of records, open or closed, that come after `after`, in order.
    pub async fn ids(&self, after: &str, limit: u16) -> Result<Vec<String>, Error> {
        Ok(rewrite::ids(&mut self.shared.log.reader(), after, limit).await?.into_iter().map(|(id,)| id).collect())
    }

    /// Those of a record's events that can be read, with their times, even if it is damaged. None if there is no such record.
    pub async fn readable_events(&self, id: &str) -> Result<Vec<(Time, M::Event)>, Error> {
        let payloads = rewrite::payloads(&mut self.shared.log.reader(), id).await?;
        Ok(payloads.into_iter().filter_map(|(time, payload)| Some((time, decode(&payload).ok()?))).collect())
    }

    /// Has `edit` change a record's events and the facts that it has given, and stores them with the rows that follow.
    /// It may run more than once, and must leave the claims alone. A damaged record is refused.
    ///
    /// The revision stays. Watchers get the new state, and other replicas drop the old one. `tell` gets the record and
    /// those of its present facts that now read differently, and gives the facts to add to the feed.
    pub async fn rewrite(
        &self,
        id: &str,
        edit: impl Fn(&mut [M::Event], &mut [M::Fact]),
        tell: impl Fn(&Record<M::State>, Vec<M::Fact>) -> Vec<M::Fact>,
    ) -> Result<(), Error> {
        check_id(id)?;
        for _ in 0..MAX_ATTEMPTS {
            let lock = self.shared.locks.lock(id).await;
            let Some((rewrite, after)) = self.shared.prepare_rewrite(id, &edit, &tell).await? else { return Ok(()) };
            let live = self.shared.live.clone();
            let then = move |outcome: &Result<(), Error>| {
                if outcome.is_ok() {
                    live.publish(&after);
                    // Even a closed record's rows have changed.
                    live.touch();
                }
                drop(lock);
            };
            match self.shared.log.rewrite(rewrite, then).await {
                Err(Error::Contended) => {}
                outcome => return outcome,
            }
        }
        Err(Error::Contended)
    }

    /// Leaves nothing in an SQLite journal's files but what its tables now hold. Changes wait meanwhile. False if another
    /// program's read is in the way. PostgreSQL's files are its operator's, so there it does nothing.
    pub async fn compact(&self) -> Result<bool, Error> {
        if self.shared.log.is_shared() { Ok(true) } else { self.shared.log.compact().await }
    }
}

impl<M: Model> Shared<M> {
    /// What to write, and the record after it. `None` if `edit` changes nothing.
    async fn prepare_rewrite(
        &self,
        id: &str,
        edit: impl Fn(&mut [M::Event], &mut [M::Fact]),
        tell: impl Fn(&Record<M::State>, Vec<M::Fact>) -> Vec<M::Fact>,
    ) -> Result<Option<(Rewrite, Current<M>)>, Error> {
        let reader = &mut self.log.reader();
        let head = self.head(id).await?.ok_or(Error::NotFound)?;
        let (old_events, old_facts) =
            (read::events(reader, id, 1, i64::MAX).await?, facts::of_record(reader, id).await?);
        let mut events = old_events.iter().map(|old| decode(&old.event)).collect::<Result<Vec<M::Event>, _>>()?;
        let mut facts = old_facts.iter().map(|(_, old)| decode(old)).collect::<Result<Vec<M::Fact>, _>>()?;
        edit(&mut events, &mut facts);

        let changed_events = changed(old_events.iter().map(|old| (old.revision, &old.event)), &events);
        let changed_facts = changed(old_facts.iter().map(|(position, old)| (*position, old)), &facts);
        if changed_events.is_empty() && changed_facts.is_empty() {
            return Ok(None);
        }
        let stored = |(old, event): (&Stored<Vec<u8>>, M::Event)| Stored {
            event: event.encode_to_vec(),
            actor: old.actor.clone(),
            ..*old
        };
        let (new_events, was_closed) = (old_events.iter().zip(events).map(stored).collect(), head.closed.is_some());
        let before = model::replay_all(&*self.model, id, was_closed, old_events).await?;
        let after = model::replay_all(&*self.model, id, was_closed, new_events).await?;
        let after = Record { rewrites: head.latest.rewrites.saturating_add(1), ..after };

        // The feed has taken back what a replaced record said, and must not say it again.
        let replacement = read::replacement(reader, id).await?;
        let said: HashSet<_> = M::facts(None, &before).iter().map(|fact| fact.message.encode_to_vec()).collect();
        let present = M::facts(None, &after).into_iter().map(|fact| fact.message);
        let different = present.filter(|fact| replacement.is_none() && !said.contains(&fact.encode_to_vec()));
        let news = tell(&after, different.collect()).iter().map(Message::encode_to_vec).collect();

        let (record, known, projection) = (id.to_owned(), head.latest, Projection::clone(&after.projection));
        let (events, facts) = (changed_events, changed_facts);
        Ok(Some((Rewrite { record, known, replacement, events, facts, projection, news }, Arc::new(after))))
    }
}

/// The payloads that differ from the old ones, each after its number.
fn changed<'a>(old: impl Iterator<Item = (i64, &'a Vec<u8>)>, new: &[impl Message]) -> Vec<(i64, Vec<u8>)> {
    let pairs = old.zip(new.iter().map(Message::encode_to_vec));
    pairs.filter(|((_, old), new)| *old != new).map(|((number, _), new)| (number, new)).collect()
}
