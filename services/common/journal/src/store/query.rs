//! Reads and watches. Each begins with every change that has been acknowledged, here or by any replica.

use std::{pin::pin, time::Duration};

use async_stream::stream;
use boliche_runtime::{Caller, ReplyStream};
use futures_util::{Stream, StreamExt, stream};
use prost::Message;
use tokio_stream::wrappers::WatchStream;
use tonic::Status;

use super::{Current, Shared, Store, check_id};
use crate::{Filter, Listed, Model, Page, Paging, Stored, Time, damaged, page::Cursor};

const OVERVIEW_EVERY: Duration = Duration::from_millis(100);

impl<M: Model> Store<M> {
    /// A record. A closed one is for staff only.
    pub async fn get(&self, caller: &Caller, id: &str) -> Result<Current<M>, Status> {
        check_id::<M>(id)?;
        let record = self.shared.latest(id).await?;
        if record.closed.is_some() {
            caller.require_staff()?;
        }
        Ok(record)
    }

    /// A record now and as it changes, up to the revision that closes it.
    pub async fn watch(&self, caller: &Caller, id: &str) -> Result<ReplyStream<Current<M>>, Status> {
        self.get(caller, id).await?;
        Ok(match self.shared.live.watch(id) {
            Some(states) => self.shared.while_level(WatchStream::new(states)),
            None => stream::iter([Ok(self.get(caller, id).await?)]).boxed(),
        })
    }

    /// The open record on a lane.
    pub async fn on_lane(&self, lane: u32) -> Result<Option<Current<M>>, Status> {
        let shared = &self.shared;
        if !shared.knows_all() {
            // The party that memory has there may have left, and would keep the next one off.
            let holder = shared.live.on_lane(lane).map(|holder| holder.id.clone());
            let actual = shared.journal.on_lane(lane).await?;
            for id in holder.iter().filter(|&holder| Some(holder) != actual.as_ref()).chain(&actual) {
                shared.latest(id).await?;
            }
        }
        Ok(shared.live.on_lane(lane))
    }

    /// The open record on a lane, now and as it changes or gives way to the next.
    pub async fn watch_lane(&self, lane: u32) -> Result<ReplyStream<Option<Current<M>>>, Status> {
        self.on_lane(lane).await?;
        Ok(self.shared.while_level(WatchStream::new(self.shared.live.watch_lane(lane))))
    }

    /// The open records, the earliest opened first.
    pub async fn all_open(&self) -> Result<Vec<Current<M>>, Status> {
        if !self.shared.knows_all() {
            self.shared.refresh_all().await?;
        }
        Ok(self.shared.sorted())
    }

    /// The open records, now and after any change, at most ten times a second.
    pub async fn watch_open(&self) -> Result<ReplyStream<Vec<Current<M>>>, Status> {
        self.all_open().await?;
        let shared = self.shared.clone();
        let changes = tokio_stream::StreamExt::throttle(WatchStream::new(shared.live.changes()), OVERVIEW_EVERY);
        Ok(self.shared.while_level(changes.map(move |_| shared.sorted())))
    }

    /// Records that are no demos, the latest opened first, with their summaries decoded as `T`.
    pub async fn list<T: Message + Default>(
        &self,
        filter: &Filter,
        paging: Paging<'_>,
    ) -> Result<Page<Listed<T>>, Status> {
        let size = paging.size()?;
        let rows = self.shared.journal.list(filter, paging.after()?, i64::from(size) + 1).await?;
        let decode = |Listed { id, opened, closed, summary }: Listed<Vec<u8>>| {
            T::decode(summary.as_slice()).map(|summary| Listed { id, opened, closed, summary }).map_err(damaged)
        };
        Ok(Page::cut(rows.into_iter().map(decode).collect::<Result<_, _>>()?, size, Cursor::token))
    }

    /// A record's events, oldest first.
    pub async fn history(&self, id: &str, paging: Paging<'_>) -> Result<Page<Stored<M::Event>>, Status> {
        check_id::<M>(id)?;
        let (size, after) = (paging.size()?, paging.after::<u32>()?.unwrap_or(0));
        let events = self.shared.journal.events(id, after.into(), i64::from(size) + 1).await?;
        Ok(Page::cut(events, size, |event| event.revision.to_string()))
    }

    /// The summaries of the highest scores since a time, decoded as `T`.
    pub async fn best<T: Message + Default>(&self, since: Time, count: u8) -> Result<Vec<T>, Status> {
        let rows = self.shared.journal.best(since, count.into()).await?;
        rows.into_iter().map(|(summary,)| T::decode(summary.as_slice()).map_err(damaged)).collect()
    }

    /// A number that grows whenever [`best`](Self::best) may have a new answer.
    pub fn scores_version(&self) -> u64 {
        *self.shared.live.changes().borrow()
    }
}

impl<M: Model> Shared<M> {
    /// Ends a watch when this replica cannot follow the others, so that the watcher turns to one that can.
    fn while_level<T: Send + 'static>(&self, states: impl Stream<Item = T> + Send + 'static) -> ReplyStream<T> {
        let (mut behind, is_shared) = (self.behind.subscribe(), self.journal.is_shared());
        let watch = stream! {
            let mut states = pin!(states);
            loop {
                let state = tokio::select! {
                    state = states.next() => state.map(Ok),
                    Ok(()) = behind.changed(), if is_shared => behind.borrow().clone().map(Err),
                };
                let Some(state) = state else { break };
                yield state;
            }
        };
        watch.boxed()
    }

    fn sorted(&self) -> Vec<Current<M>> {
        let mut records = self.live.all();
        records.sort_unstable_by(|a, b| (a.opened, &a.id).cmp(&(b.opened, &b.id)));
        records
    }

    pub(super) async fn id_on_lane(&self, lane: u32) -> Result<Option<String>, Status> {
        if self.knows_all() {
            return Ok(self.live.on_lane(lane).map(|record| record.id.clone()));
        }
        self.journal.on_lane(lane).await
    }
}
