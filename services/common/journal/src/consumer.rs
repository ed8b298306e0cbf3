//! Follows another service's feed, and keeps what it derives in this service's journal.

use std::{fmt::Display, pin::pin, sync::Arc, time::Duration};

use futures_util::{Stream, TryStreamExt};
use tokio::time::sleep;

pub use crate::sql::Entry;
use crate::{
    error::{Error, Failure},
    sql::{Advance, EventLog, consumed},
};

const RETRY_EVERY: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(20);
const ENTRIES_A_READ: u16 = 500;

/// What one page of a feed comes to.
pub struct Batch {
    /// In the feed's order.
    pub entries: Vec<Entry>,
    /// The page's cursor.
    pub cursor: String,
}

/// Why a feed cannot be read.
pub enum FeedError<E> {
    /// The source never gave the cursor, as after a restore.
    OutOfRange,
    /// Anything that may pass.
    Unavailable(E),
}

/// A cursor and the entries that the feed has given up to it. Both change in one commit, by compare-and-swap on the
/// cursor, so each page counts once however many replicas follow the feed.
pub struct Consumer {
    pub(crate) log: Arc<EventLog>,
    pub(crate) name: &'static str,
}

impl Consumer {
    /// Follows a feed for good. `read` gives its batches after a cursor, and is called again whenever they end or fail.
    pub async fn follow<S, E>(&self, read: impl Fn(String) -> S)
    where
        S: Stream<Item = Result<Batch, FeedError<E>>>,
        E: Display,
    {
        let mut reported = None;
        self.log.consumers.fall_behind(self.name);
        loop {
            let trouble = self.apply_all(&read).await.err();
            if let Some(cause) = trouble.as_ref().filter(|_| trouble != reported) {
                tracing::warn!("{} cannot follow its feed, and keeps trying: {cause}", self.name);
            }
            reported = trouble;
            self.log.consumers.fall_behind(self.name);
            sleep(RETRY_EVERY).await;
        }
    }

    /// Ends when the stream does, or when another replica gets ahead.
    async fn apply_all<S, E>(&self, read: impl Fn(String) -> S) -> Result<(), String>
    where
        S: Stream<Item = Result<Batch, FeedError<E>>>,
        E: Display,
    {
        let mut from = self.cursor().await.map_err(|error| error.to_string())?;
        self.log.consumers.start_at(self.name, &from);
        let mut batches = pin!(read(from.clone()));
        loop {
            let (Batch { entries, cursor: to }, reset) = match batches.try_next().await {
                Ok(Some(batch)) if batch.cursor == from => {
                    self.log.consumers.reach(self.name, &from);
                    continue;
                }
                Ok(Some(batch)) => (batch, false),
                Ok(None) => return Ok(()),
                Err(FeedError::Unavailable(cause)) => return Err(cause.to_string()),
                Err(FeedError::OutOfRange) => {
                    tracing::warn!("the feed of {} went back in time, and is read again from its start", self.name);
                    (Batch { entries: Vec::new(), cursor: String::new() }, true)
                }
            };
            self.log.consumers.fall_behind(self.name);
            let advance = Advance { consumer: self.name, from, to: to.clone(), reset, entries };
            if !self.log.advance(advance).await.map_err(|error| error.to_string())? || reset {
                return Ok(());
            }
            self.log.consumers.reach(self.name, &to);
            from = to;
        }
    }

    /// Waits until the feed, which something must be following, has been applied to its end. `read` is the follower's,
    /// and must give a batch at once. The error says why the feed cannot be read.
    pub async fn catch_up<S, E>(&self, read: impl Fn(String) -> S) -> Result<(), Failure<E>>
    where
        S: Stream<Item = Result<Batch, FeedError<E>>>,
    {
        loop {
            let cursor = self.cursor().await?;
            match pin!(read(cursor.clone())).try_next().await {
                Ok(Some(batch)) if batch.cursor == cursor => return Ok(()),
                Err(FeedError::Unavailable(cause)) => return Err(Failure::Refused(cause)),
                _ => {}
            }
            sleep(LOOK_EVERY).await;
        }
    }

    /// How far the feed has been applied; empty at its beginning.
    pub async fn cursor(&self) -> Result<String, Error> {
        consumed::cursor(&mut self.log.reader(), self.name).await
    }

    /// Up to `limit` keys between `after` and `before`, in order, with their values. Those taken back are left out.
    pub async fn entries(&self, after: &str, before: &str, limit: u16) -> Result<Vec<(String, Vec<u8>)>, Error> {
        consumed::entries(&mut self.log.reader(), self.name, after, before, limit).await
    }

    /// All the [`entries`](Self::entries) of a range, for a caller who knows that they are few enough.
    pub async fn all_entries(&self, after: &str, before: &str) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut all = Vec::<(String, Vec<u8>)>::new();
        loop {
            let page = self.entries(all.last().map_or(after, |(key, _)| key), before, ENTRIES_A_READ).await?;
            let is_last = page.len() < ENTRIES_A_READ.into();
            all.extend(page);
            if is_last {
                return Ok(all);
            }
        }
    }

    /// Those of these keys that have a value, with it, in no order. A batch may be worked out from them: it is stored
    /// only if the cursor, and so every entry, is still the same.
    pub async fn values(&self, keys: &[String]) -> Result<Vec<(String, Vec<u8>)>, Error> {
        consumed::values(&mut self.log.reader(), self.name, keys).await
    }
}
