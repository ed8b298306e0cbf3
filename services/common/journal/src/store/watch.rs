//! Watches. Each begins with every change that has been acknowledged, and ends with an error rather than go back.

use std::{pin::pin, time::Duration};

use async_stream::try_stream;
use futures_util::{
    Stream, StreamExt,
    stream::{self, BoxStream},
};
use tokio_stream::wrappers::WatchStream;

use super::{Store, live::Interruptions, shared::Current};
use crate::{error::Error, feed::FeedPage, model::Model};

const OVERVIEW_EVERY: Duration = Duration::from_millis(100);

/// A state now, and then newer ones.
pub type Watch<T> = BoxStream<'static, Result<T, Error>>;

impl<M: Model> Store<M> {
    /// A record now and as it changes, up to the revision that closes it.
    pub async fn watch(&self, id: &str) -> Result<Watch<Current<M>>, Error> {
        loop {
            let record = self.get(id).await?;
            if record.closed.is_some() {
                return Ok(stream::iter([Ok(record)]).boxed());
            }
            let interruptions = self.shared.live.interruptions();
            // It is missing only if it has just closed, or been evicted.
            if let Some(states) = self.shared.live.watch(id) {
                return Ok(until_interrupted(interruptions, WatchStream::new(states)));
            }
        }
    }

    /// The open record that holds a claim, now and as it changes or gives way. Not for records loaded on demand.
    pub async fn watch_claim(&self, claim: &str) -> Result<Watch<Option<Current<M>>>, Error> {
        self.holder(claim).await?;
        let interruptions = self.shared.live.interruptions();
        Ok(until_interrupted(interruptions, WatchStream::new(self.shared.live.watch_claim(claim))))
    }

    /// What [`all_open`](Self::all_open) gives, now and after any change, at most ten times a second.
    pub async fn watch_open(&self) -> Result<Watch<Vec<Current<M>>>, Error> {
        self.all_open().await?;
        let live = self.shared.live.clone();
        let changes = tokio_stream::StreamExt::throttle(WatchStream::new(live.changes()), OVERVIEW_EVERY);
        Ok(until_interrupted(live.interruptions(), changes.map(move |_| live.resident())))
    }

    /// The feed after a cursor: a page at once, even an empty one, and then pages as facts come. They are read from the
    /// database as they are wanted, so a slow reader holds no memory and misses none.
    pub async fn watch_feed(&self, after: &str, page_size: u16) -> Result<Watch<FeedPage<M::Fact>>, Error> {
        let shared = self.shared.clone();
        let (interruptions, mut ends) = (shared.live.interruptions(), shared.log.feed_end.subscribe());
        let mut page = shared.feed(after, page_size).await?;
        let pages = try_stream! {
            loop {
                let (cursor, mut may_have_more) = (page.cursor.clone(), !page.facts.is_empty());
                yield page;
                page = loop {
                    if !may_have_more {
                        ends.changed().await.map_err(|_| Error::Stopping)?;
                    }
                    match shared.feed(&cursor, page_size).await? {
                        page if page.facts.is_empty() => may_have_more = false,
                        page => break page,
                    }
                };
            }
        };
        Ok(until_interrupted(interruptions, pages).map(Result::flatten).boxed())
    }
}

fn until_interrupted<T: Send + 'static>(
    mut interruptions: Interruptions,
    states: impl Stream<Item = T> + Send + 'static,
) -> Watch<T> {
    let watch = try_stream! {
        let mut states = pin!(states);
        loop {
            let (state, was_woken) = tokio::select! {
                state = states.next() => (state, false),
                Ok(()) = interruptions.changed() => (None, true),
            };
            // Looked at after the state is taken, since that state may be the one that the interruption is about.
            if was_woken || interruptions.has_changed().unwrap_or(false) {
                let reason = interruptions.borrow().clone();
                Err(reason)?;
            }
            let Some(state) = state else { break };
            yield state;
        }
    };
    watch.boxed()
}
