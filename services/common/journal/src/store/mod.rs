//! A service's records: the open ones in memory, all of them in the journal.

mod cache;
mod change;
mod claims;
mod commit;
mod follow;
mod live;
mod load;
mod locks;
mod pair;
mod query;
mod rewrite;
mod series;
mod shared;
mod watch;

use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use self::shared::Shared;
pub use self::{commit::MAX_EVENTS, shared::Current, watch::Watch};
use crate::{
    consumer::Consumer, error::StorageError, journal::Journal, model::Model, sql::EventLog, storage::Storage,
    time::Time,
};

/// Loads, checks, commits, publishes and watches the records of one [`Model`].
pub struct Store<M: Model> {
    shared: Arc<Shared<M>>,
    _follower: Arc<AbortOnDropHandle<Option<()>>>,
}

impl<M: Model> Clone for Store<M> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), _follower: self._follower.clone() }
    }
}

impl<M: Model> Store<M> {
    /// Opens the model's journal, and begins to load its open records.
    ///
    /// If the database is away, or an upgrade takes long, it returns without waiting. Until the journal is ready it is
    /// unhealthy and refuses all work, and if it never can be, [`Storage::failed`] says so.
    pub async fn open(storage: &Storage, model: M) -> Result<Self, StorageError> {
        let model = Arc::new(model);
        let log = EventLog::open(storage, Journal::shared(model.clone())).await?;
        let shared = Arc::new(Shared::new(model, log, storage.clone()));
        storage.journals.lock().push((M::NAME, Arc::downgrade(&shared.log)));
        let follow = storage.closing.clone().run_until_cancelled_owned(shared.clone().follow());
        Ok(Self { shared, _follower: AbortOnDropHandle::new(tokio::spawn(follow)).into() })
    }

    /// The model.
    pub fn model(&self) -> &M {
        &self.shared.model
    }

    /// The time by the clock that stamps its events.
    pub fn now(&self) -> Time {
        self.shared.storage.now()
    }

    /// True while the database can be read and written.
    pub fn health(&self) -> tokio::sync::watch::Receiver<bool> {
        self.shared.log.health()
    }

    /// A reader of some other feed, which keeps its cursor and entries in this journal under `name`.
    pub fn consumer(&self, name: &'static str) -> Consumer {
        Consumer { log: self.shared.log.clone(), name }
    }
}
