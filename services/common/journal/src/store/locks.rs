//! A lock for each record, which exists only while someone holds it or waits for it.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::{Mutex as Lock, OwnedMutexGuard};

/// Each lock, with the number of those who hold it or wait for it.
type Locks = Arc<Mutex<HashMap<String, (Arc<Lock<()>>, usize)>>>;

#[derive(Default)]
pub(super) struct RecordLocks(Locks);

/// The right to read one record from the journal, change it, and publish it. So its revisions go out in order.
pub(super) struct RecordLock {
    id: String,
    locks: Locks,
    guard: Option<OwnedMutexGuard<()>>,
}

impl RecordLocks {
    pub(super) async fn lock(&self, id: &str) -> RecordLock {
        let lock = {
            let mut locks = self.0.lock();
            let (lock, users) = locks.entry(id.to_owned()).or_default();
            *users += 1;
            lock.clone()
        };
        // Made before waiting, so that a caller who gives up is counted out too.
        let mut held = RecordLock { id: id.to_owned(), locks: self.0.clone(), guard: None };
        held.guard = Some(lock.lock_owned().await);
        held
    }
}

impl RecordLock {
    pub(super) fn id(&self) -> &str {
        &self.id
    }
}

impl Drop for RecordLock {
    fn drop(&mut self) {
        let mut locks = self.locks.lock();
        match locks.get_mut(&self.id) {
            Some((_, users)) if *users > 1 => *users -= 1,
            _ => drop(locks.remove(&self.id)),
        }
    }
}
