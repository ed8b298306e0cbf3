//! What a store's callers, its watches and its follower all use.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use super::{live::Live, locks::RecordLocks};
use crate::{error::Error, model::Model, record::Record, sql::EventLog, storage::Storage};

/// A record as a store gives it: at its latest revision, and shared with whoever else reads it.
pub type Current<M> = Arc<Record<<M as Model>::State>>;

pub(super) struct Shared<M: Model> {
    pub(super) model: Arc<M>,
    pub(super) log: Arc<EventLog>,
    pub(super) storage: Storage,
    pub(super) live: Arc<Live<M::State>>,
    pub(super) locks: RecordLocks,
    /// Every open record has been read into memory.
    pub(super) loaded: AtomicBool,
}

impl<M: Model> Shared<M> {
    pub(super) fn new(model: Arc<M>, log: EventLog, storage: Storage) -> Self {
        let live = Arc::new(Live::new(M::ON_DEMAND, M::LEAST_WEIGHT));
        Self { model, log: Arc::new(log), storage, live, locks: RecordLocks::default(), loaded: false.into() }
    }

    /// Whether memory alone can say which records are open.
    pub(super) fn knows_all(&self) -> bool {
        !self.log.is_shared() && self.loaded.load(Ordering::Acquire)
    }
}

/// Lets only ids that a store could have made reach the database, a lock or a log.
pub(super) fn check_id(id: &str) -> Result<(), Error> {
    uuid::Uuid::try_parse(id).map(drop).map_err(|_| Error::NotFound)
}
