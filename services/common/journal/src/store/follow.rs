//! Keeps all of memory level with the journal: at the start, and for good where other replicas write too.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::sleep;

use super::shared::Shared;
use crate::{
    error::Error,
    model::Model,
    sql::{facts, read},
};

/// How soon a failed load is tried again, and how late a replica can be when a notification is lost.
const POLL_EVERY: Duration = Duration::from_secs(1);

const LOADS_AT_ONCE: usize = 8;

impl<M: Model> Shared<M> {
    pub(super) async fn follow(self: Arc<Self>) {
        tokio::join!(self.poll(), self.listen());
    }

    async fn poll(&self) {
        let is_shared = self.log.is_shared();
        while is_shared || !(M::ON_DEMAND || self.knows_all()) {
            let polled = async {
                if is_shared {
                    self.refresh_feed().await?;
                    self.refresh_each(self.live.watched()).await?;
                }
                self.refresh_resident().await
            };
            if let Err(error) = polled.await {
                tracing::debug!("cannot load the open {}s: {error}", M::NAME);
                // Watchers should turn to a replica that can follow the others.
                if is_shared {
                    self.live.interrupt(error);
                }
            }
            sleep(POLL_EVERY).await;
        }
    }

    async fn listen(&self) {
        while self.log.is_shared() {
            if let Some(mut listener) = self.log.listen().await {
                while let Some(notice) = listener.next().await {
                    if notice.has_facts {
                        self.refresh_feed().await.ok();
                    }
                    self.refresh_changed(notice.records).await.ok();
                }
            }
            sleep(POLL_EVERY).await;
        }
    }

    /// Also notices when the database has gone back in time for records that memory no longer has.
    async fn refresh_feed(&self) -> Result<(), Error> {
        let known = *self.log.feed_end.borrow();
        let (latest, is_intact) = facts::latest(&mut self.log.reader(), known).await?;
        if !is_intact {
            self.live.interrupt(Error::Rewound);
        }
        if latest != known {
            self.log.feed_end.send_replace(latest);
            self.live.touch();
        }
        Ok(())
    }

    /// Brings every open record up to date, unless they are loaded on demand.
    pub(super) async fn refresh_resident(&self) -> Result<(), Error> {
        if M::ON_DEMAND {
            return Ok(());
        }
        let mut known: HashMap<_, _> =
            self.live.resident().iter().map(|record| (record.id.clone(), record.stamp())).collect();
        let mut stale = read::open_records(&mut self.log.reader()).await?;
        stale.retain(|(id, latest)| known.remove(id) != Some(*latest));
        // Those that are no longer open go first, to give up their claims.
        self.refresh_each(known.into_keys().collect()).await?;
        self.refresh_each(stale.into_iter().map(|(id, _)| id).collect()).await?;
        self.loaded.store(true, Ordering::Release);
        Ok(())
    }

    /// Loads only those that memory has, or should have.
    async fn refresh_changed(&self, ids: Vec<String>) -> Result<(), Error> {
        let mut wanted = Vec::new();
        for id in ids {
            let is_known = self.live.get(&id).is_some();
            if is_known || (!M::ON_DEMAND && self.head(&id).await?.is_some_and(|head| head.closed.is_none())) {
                wanted.push(id);
            } else {
                self.live.touch();
            }
        }
        self.refresh_each(wanted).await
    }

    pub(super) async fn refresh_each(&self, ids: Vec<String>) -> Result<(), Error> {
        let refresh = |id: String| async move {
            match self.refresh(&self.locks.lock(&id).await).await {
                Ok(_) | Err(Error::NotFound) => Ok(()),
                Err(error) => Err(error),
            }
        };
        stream::iter(ids).map(refresh).buffer_unordered(LOADS_AT_ONCE).try_collect().await
    }
}
