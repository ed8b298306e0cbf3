//! Keeps memory level with the journal: at the start, and for good where other replicas write too.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::sleep;
use tonic::{Code, Status};

use super::{Current, Shared, not_found, turns::Turn};
use crate::{Model, Record, Time};

/// How soon a failed load is tried again, and how late a replica can be when a notification is lost.
const POLL_EVERY: Duration = Duration::from_secs(1);

const LOADS_AT_ONCE: usize = 8;

impl<M: Model> Shared<M> {
    /// Whether memory alone can say which records are open.
    pub(super) fn knows_all(&self) -> bool {
        !self.journal.is_shared() && self.loaded.load(Ordering::Acquire)
    }

    /// A record with every change that has been acknowledged, here or by any replica.
    pub(super) async fn latest(&self, id: &str) -> Result<Current<M>, Status> {
        match self.live.get(id) {
            Some(record) if !self.journal.is_shared() => Ok(record),
            _ => self.refresh(&self.turns.take(id).await).await,
        }
    }

    /// Applies the events that memory lacks.
    pub(super) async fn refresh(&self, turn: &Turn) -> Result<Current<M>, Status> {
        let known = self.live.get(turn.id());
        let events = self.journal.events(turn.id(), known.as_ref().map_or(0, |known| known.revision), i64::MAX).await?;
        let (Some(first), Some(last)) = (events.first(), events.last()) else {
            return known.ok_or_else(not_found::<M>);
        };
        let (opened, revision, time) =
            (known.as_ref().map_or(first.time, |known| known.opened), last.revision, last.time);
        let state = self.model.fold(known.as_ref().map(|known| &known.state), events).await?;
        let record = Self::record(turn.id(), revision, opened, time, state);
        // Reading a past record is no news.
        if known.is_some() || record.closed.is_none() {
            self.live.publish(&record);
        }
        Ok(record)
    }

    pub(super) fn record(id: &str, revision: i64, opened: Time, changed: Time, state: M::State) -> Current<M> {
        let index = M::index(&state);
        Arc::new(Record { id: id.to_owned(), revision, opened, closed: index.closed.then_some(changed), state, index })
    }

    /// Brings every open record up to date.
    pub(super) async fn refresh_all(&self) -> Result<(), Status> {
        let mut known: HashMap<_, _> =
            self.live.all().iter().map(|record| (record.id.clone(), record.revision)).collect();
        let mut stale = self.journal.open_records().await?;
        stale.retain(|(id, revision)| known.remove(id).is_none_or(|known| known < *revision));
        let no_longer_open: Vec<_> = known.into_keys().collect();
        self.refresh_each(no_longer_open.clone()).await?;
        // What is still here was a demo, closed and deleted while this replica was cut off.
        no_longer_open.iter().for_each(|id| self.live.forget(id));
        self.refresh_each(stale.into_iter().map(|(id, _)| id).collect()).await?;
        self.loaded.store(true, Ordering::Release);
        Ok(())
    }

    async fn refresh_each(&self, ids: Vec<String>) -> Result<(), Status> {
        let refresh = |id: String| async move {
            match self.refresh(&self.turns.take(&id).await).await {
                // One damaged record must not stop the rest of the venue.
                Err(status) if matches!(status.code(), Code::DataLoss | Code::NotFound) => {
                    tracing::error!(id, "cannot load a {}: {}", M::NAME, status.message());
                    Ok(())
                }
                outcome => outcome.map(drop),
            }
        };
        stream::iter(ids).map(refresh).buffer_unordered(LOADS_AT_ONCE).try_collect().await
    }

    pub(super) async fn follow(self: Arc<Self>) {
        let poll = async {
            while !self.knows_all() {
                if let Err(status) = self.refresh_all().await {
                    tracing::debug!("cannot load the open {}s yet: {}", M::NAME, status.message());
                    self.behind.send_replace(Some(status));
                }
                sleep(POLL_EVERY).await;
            }
        };
        let listen = async {
            while self.journal.is_shared() {
                if let Some(mut listener) = self.journal.listen().await {
                    while let Some(changed) = listener.changed().await {
                        self.refresh_each(changed).await.ok();
                    }
                }
                sleep(POLL_EVERY).await;
            }
        };
        tokio::join!(poll, listen);
    }
}
