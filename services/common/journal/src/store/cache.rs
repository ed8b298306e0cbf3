//! Records that were loaded on demand. Those used longest ago make room for new ones, unless someone watches them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use tokio::sync::watch;

use crate::record::Record;

/// The most that is kept, counted in events.
const MAX_WEIGHT: i64 = 60_000;

pub(super) type Slot<S> = watch::Sender<Arc<Record<S>>>;

pub(super) struct Cache<S> {
    entries: HashMap<String, Entry<S>>,
    /// The ids, by when each was last used.
    by_use: BTreeMap<u64, String>,
    uses: u64,
    weight: i64,
    /// What even a record with few events counts as.
    least_weight: i64,
}

struct Entry<S> {
    slot: Slot<S>,
    used: u64,
    weight: i64,
}

impl<S> Cache<S> {
    pub(super) fn new(least_weight: i64) -> Self {
        Self { entries: HashMap::new(), by_use: BTreeMap::new(), uses: 0, weight: 0, least_weight }
    }

    /// Counts as a use.
    pub(super) fn get(&mut self, id: &str) -> Option<&Slot<S>> {
        let entry = self.entries.get_mut(id)?;
        self.uses += 1;
        let id = self.by_use.remove(&entry.used)?;
        entry.used = self.uses;
        self.by_use.insert(entry.used, id);
        Some(&entry.slot)
    }

    pub(super) fn remove(&mut self, id: &str) -> Option<Slot<S>> {
        let entry = self.entries.remove(id)?;
        self.by_use.remove(&entry.used);
        self.weight -= entry.weight;
        Some(entry.slot)
    }

    /// The record must not be there already.
    pub(super) fn insert(&mut self, slot: Slot<S>) {
        let record = slot.borrow().clone();
        let weight = record.revision.max(self.least_weight).min(MAX_WEIGHT);
        self.make_room(weight);
        self.uses += 1;
        self.weight += weight;
        self.by_use.insert(self.uses, record.id.clone());
        self.entries.insert(record.id.clone(), Entry { slot, used: self.uses, weight });
    }

    fn make_room(&mut self, weight: i64) {
        for _ in 0..self.entries.len() {
            let oldest = self.by_use.values().next().filter(|_| self.weight + weight > MAX_WEIGHT);
            let Some(id) = oldest.cloned() else { return };
            if self.get(&id).is_some_and(Slot::is_closed) {
                self.remove(&id);
            }
        }
    }

    pub(super) fn watched(&self) -> Vec<String> {
        self.entries.iter().filter(|(_, entry)| !entry.slot.is_closed()).map(|(id, _)| id.clone()).collect()
    }
}
