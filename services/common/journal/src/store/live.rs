//! The records in memory, and their watchers. A watch holds only the latest state, so no reader can delay a writer.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::{
    cache::{Cache, Slot},
    claims::Claims,
};
use crate::{error::Error, record::Record};

type State<S> = Arc<Record<S>>;

/// Says why the watches that are open must end, each time that they must.
pub(super) type Interruptions = watch::Receiver<Error>;

pub(super) struct Live<S> {
    on_demand: bool,
    maps: Mutex<Maps<S>>,
    /// Touched by every change. The value counts those that may have changed a row.
    changes: watch::Sender<u64>,
    interruptions: watch::Sender<Error>,
}

struct Maps<S> {
    /// Every open record, unless they are loaded on demand.
    resident: HashMap<String, Slot<S>>,
    claims: Claims<S>,
    cache: Cache<S>,
}

impl<S> Live<S> {
    pub(super) fn new(on_demand: bool, least_weight: i64) -> Self {
        let cache = Cache::new(least_weight);
        let maps = Mutex::new(Maps { resident: HashMap::new(), claims: Claims::default(), cache });
        Self { on_demand, maps, changes: watch::Sender::new(0), interruptions: watch::Sender::new(Error::Starting) }
    }

    pub(super) fn get(&self, id: &str) -> Option<State<S>> {
        self.maps.lock().slot(id).map(|slot| slot.borrow().clone())
    }

    pub(super) fn holder(&self, claim: &str) -> Option<State<S>> {
        self.maps.lock().claims.holder(claim)
    }

    pub(super) fn resident(&self) -> Vec<State<S>> {
        self.maps.lock().resident.values().map(|slot| slot.borrow().clone()).collect()
    }

    /// The records that are in memory only for their watchers.
    pub(super) fn watched(&self) -> Vec<String> {
        self.maps.lock().cache.watched()
    }

    /// `None` unless the record is in memory and open.
    pub(super) fn watch(&self, id: &str) -> Option<watch::Receiver<State<S>>> {
        self.maps.lock().slot(id).filter(|slot| slot.borrow().closed.is_none()).map(Slot::subscribe)
    }

    pub(super) fn watch_claim(&self, claim: &str) -> watch::Receiver<Option<State<S>>> {
        self.maps.lock().claims.watch(claim)
    }

    pub(super) fn changes(&self) -> watch::Receiver<u64> {
        self.changes.subscribe()
    }

    /// Subscribe to these before any state, or a state from before an interruption could be followed by one from after.
    pub(super) fn interruptions(&self) -> Interruptions {
        let _maps = self.maps.lock();
        self.interruptions.subscribe()
    }

    pub(super) fn interrupt(&self, reason: Error) {
        self.interruptions.send_replace(reason);
    }

    /// Notes a change to a record that is not in memory.
    pub(super) fn touch(&self) {
        self.changes.send_modify(|count| *count += 1);
    }

    /// Makes a revision the current one. A record that has just closed is sent to its watchers, and then forgotten.
    pub(super) fn publish(&self, record: &State<S>) {
        self.put(&mut self.maps.lock(), record);
    }

    /// Publishes records at one stroke, so that no command finds a claim free that one hands to another.
    pub(super) fn publish_all(&self, records: &[State<S>]) {
        let mut maps = self.maps.lock();
        records.iter().for_each(|record| self.put(&mut maps, record));
    }

    /// Drops a record that is ahead of the database, and puts what the database has, if anything, in its place.
    pub(super) fn rewind(&self, id: &str, record: Option<&State<S>>) {
        let mut maps = self.maps.lock();
        self.interrupt(Error::Rewound);
        maps.remove(id);
        if let Some(record) = record {
            self.put(&mut maps, record);
        }
        self.touch();
    }

    /// Drops a closed record that has been deleted.
    pub(super) fn forget(&self, id: &str) {
        self.maps.lock().remove(id);
    }

    fn put(&self, maps: &mut Maps<S>, record: &State<S>) {
        let before = maps.slot(&record.id).map(|slot| slot.send_replace(record.clone()));
        let (was_open, is_open) = (before.as_ref().is_some_and(|it| it.closed.is_none()), record.closed.is_none());
        let still_held = |key: &&String| is_open && record.projection.claims.contains(*key);
        for key in before.iter().flat_map(|before| &before.projection.claims).filter(|key| !still_held(key)) {
            maps.claims.release(key, &record.id);
        }
        let cached = maps.cache.remove(&record.id);
        let slot = || cached.unwrap_or_else(|| Slot::new(record.clone()));
        if was_open && !is_open {
            maps.resident.remove(&record.id);
        } else if self.on_demand || !is_open {
            maps.cache.insert(slot());
        } else {
            if !was_open {
                maps.resident.insert(record.id.clone(), slot());
            }
            maps.claims.hold(record);
        }
        // Loading a closed record changes nothing that anyone watches.
        if was_open || is_open {
            let same_rows = before.is_some_and(|it| {
                Arc::ptr_eq(&it.projection, &record.projection) || it.projection.rows == record.projection.rows
            });
            self.changes.send_modify(|count| *count += u64::from(!same_rows));
        }
    }
}

impl<S> Maps<S> {
    fn slot(&mut self, id: &str) -> Option<&Slot<S>> {
        self.resident.get(id).or_else(|| self.cache.get(id))
    }

    fn remove(&mut self, id: &str) {
        if let Some(slot) = self.resident.remove(id).or_else(|| self.cache.remove(id)) {
            let record = slot.borrow().clone();
            record.projection.claims.iter().for_each(|key| self.claims.release(key, id));
        }
    }
}
