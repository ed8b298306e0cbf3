//! The open records, and their watchers. A watch holds only the latest state, so no reader can delay a writer.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::Record;

type State<S> = Arc<Record<S>>;

pub(super) struct Live<S> {
    maps: Mutex<Maps<S>>,
    /// Touched by every change. The value counts those that changed a score.
    changes: watch::Sender<u64>,
}

struct Maps<S> {
    by_id: HashMap<String, watch::Sender<State<S>>>,
    by_lane: HashMap<u32, watch::Sender<Option<State<S>>>>,
}

impl<S> Default for Live<S> {
    fn default() -> Self {
        Self {
            maps: Mutex::new(Maps { by_id: HashMap::new(), by_lane: HashMap::new() }),
            changes: watch::Sender::new(0),
        }
    }
}

impl<S> Live<S> {
    pub(super) fn get(&self, id: &str) -> Option<State<S>> {
        self.maps.lock().by_id.get(id).map(|sender| sender.borrow().clone())
    }

    pub(super) fn on_lane(&self, lane: u32) -> Option<State<S>> {
        self.maps.lock().by_lane.get(&lane)?.borrow().clone()
    }

    pub(super) fn all(&self) -> Vec<State<S>> {
        self.maps.lock().by_id.values().map(|sender| sender.borrow().clone()).collect()
    }

    pub(super) fn watch(&self, id: &str) -> Option<watch::Receiver<State<S>>> {
        self.maps.lock().by_id.get(id).map(watch::Sender::subscribe)
    }

    pub(super) fn watch_lane(&self, lane: u32) -> watch::Receiver<Option<State<S>>> {
        self.maps.lock().by_lane.entry(lane).or_default().subscribe()
    }

    pub(super) fn changes(&self) -> watch::Receiver<u64> {
        self.changes.subscribe()
    }

    /// Makes a revision the current one. A closed record is sent to its watchers, and then forgotten.
    pub(super) fn publish(&self, record: &State<S>) {
        let mut maps = self.maps.lock();
        let before = maps.by_id.get(&record.id).map(|sender| sender.send_replace(record.clone()));
        if record.closed.is_some() {
            maps.by_id.remove(&record.id);
        } else if before.is_none() {
            maps.by_id.insert(record.id.clone(), watch::Sender::new(record.clone()));
        }
        if let Some(before) = &before
            && (record.closed.is_some() || before.index.lane != record.index.lane)
        {
            maps.vacate(before);
        }
        if record.closed.is_none() {
            maps.occupy(record);
        }
        drop(maps);
        let scored =
            before.map_or(!record.index.scores.is_empty(), |before| before.index.scores != record.index.scores);
        self.changes.send_modify(|count| *count += u64::from(scored));
    }

    /// Drops a record that is no longer in the journal.
    pub(super) fn forget(&self, id: &str) {
        let mut maps = self.maps.lock();
        if let Some(sender) = maps.by_id.remove(id) {
            maps.vacate(&sender.borrow());
            self.changes.send_modify(|_| ());
        }
    }
}

/// A replica may hear of a lane's next party before it hears that the last one left. The newcomer then waits, so that
/// the lane's watchers never see a party return.
impl<S> Maps<S> {
    fn occupy(&mut self, record: &State<S>) {
        if record.index.lane > 0 {
            self.by_lane.entry(record.index.lane).or_default().send_if_modified(|holder| {
                let allowed = holder.as_ref().is_none_or(|holder| holder.id == record.id);
                if allowed {
                    *holder = Some(record.clone());
                }
                allowed
            });
        }
    }

    fn vacate(&self, leaving: &Record<S>) {
        let Some(lane) = self.by_lane.get(&leaving.index.lane) else { return };
        if lane.borrow().as_ref().is_some_and(|holder| holder.id == leaving.id) {
            let waiting =
                self.by_id.values().map(watch::Sender::borrow).find(|next| next.index.lane == leaving.index.lane);
            lane.send_replace(waiting.map(|next| next.clone()));
        }
    }
}
