//! Where a process keeps its journals, and all that they take from the world outside.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, SystemTime},
};

use prost_types::Timestamp;
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use uuid::Uuid;

use crate::{error::StorageError, figures::Journals, sql::ReadConnections, time::Time};

/// Where data is kept.
#[derive(Clone)]
pub enum Database {
    /// A folder, with an SQLite file for each journal. One process uses a file at a time.
    Sqlite(PathBuf),
    /// A `postgres://` URL. Any number of replicas may share it.
    Postgres(String),
}

/// A database, with the journals that are open in it. [`close`](Self::close) it before the process ends.
#[derive(Clone)]
pub struct Storage {
    pub(crate) database: Database,
    clock: Arc<dyn Fn() -> Time + Send + Sync>,
    ids: Arc<dyn Fn() -> Uuid + Send + Sync>,
    pub(crate) on_commit: fn(&'static str, Option<usize>, Duration),
    pub(crate) journals: Journals,
    pub(crate) postgres_readers: Arc<ReadConnections>,
    pub(crate) tasks: TaskTracker,
    pub(crate) closing: CancellationToken,
    pub(crate) failure: watch::Sender<Option<StorageError>>,
}

impl Storage {
    /// With the system's clock, and UUIDs of version 7.
    pub fn new(database: Database) -> Self {
        Self {
            database,
            clock: Arc::new(|| Timestamp::from(SystemTime::now()).into()),
            ids: Arc::new(Uuid::now_v7),
            on_commit: |_, _, _| {},
            journals: Journals::default(),
            postgres_readers: Arc::default(),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
            failure: watch::Sender::default(),
        }
    }

    /// Takes the time of every event from `clock`.
    pub fn with_clock(self, clock: impl Fn() -> Time + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// Takes every id from `ids`. They should grow with time, and their last eight bytes must not repeat.
    pub fn with_ids(self, ids: impl Fn() -> Uuid + Send + Sync + 'static) -> Self {
        Self { ids: Arc::new(ids), ..self }
    }

    /// Tells `on_commit` of each commit: its journal, the events stored or `None` if it failed, and the time taken.
    pub fn on_commit(self, on_commit: fn(&'static str, Option<usize>, Duration)) -> Self {
        Self { on_commit, ..self }
    }

    /// Waits until a journal that was still starting turns out to be unusable.
    pub async fn failed(&self) -> StorageError {
        let mut failure = self.failure.subscribe();
        loop {
            if let Some(error) = failure.borrow_and_update().clone() {
                return error;
            }
            failure.changed().await.ok();
        }
    }

    /// Stores what is queued, and closes every connection. Each SQLite journal is then whole in its one file.
    pub async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(crate) fn now(&self) -> Time {
        (self.clock)()
    }

    pub(crate) fn new_id(&self) -> String {
        (self.ids)().to_string()
    }

    /// A mark for new facts, which tells them from any that once had the same positions.
    pub(crate) fn new_tag(&self) -> i64 {
        (self.ids)().as_u64_pair().1.cast_signed()
    }
}
