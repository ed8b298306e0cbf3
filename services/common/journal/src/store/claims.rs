//! Which open record holds each claim, for those who follow a claim from one holder to the next.

use std::{collections::HashMap, sync::Arc};

use tokio::sync::watch;

use crate::record::Record;

type Holder<S> = Option<Arc<Record<S>>>;

pub(super) struct Claims<S>(HashMap<String, Claim<S>>);

/// A replica may hear of the next holder before it hears that the last one let go. The newcomer then waits, so that
/// watchers never see a record return.
struct Claim<S> {
    queue: Vec<Arc<Record<S>>>,
    first: watch::Sender<Holder<S>>,
}

impl<S> Default for Claims<S> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<S> Claims<S> {
    pub(super) fn holder(&self, key: &str) -> Holder<S> {
        self.0.get(key)?.queue.first().cloned()
    }

    /// The key is remembered until it is next let go, so a service must bound the keys that callers may name.
    pub(super) fn watch(&mut self, key: &str) -> watch::Receiver<Holder<S>> {
        self.claim(key).first.subscribe()
    }

    /// Has a record hold its claims, in place of any earlier revision of itself.
    pub(super) fn hold(&mut self, record: &Arc<Record<S>>) {
        for key in &record.projection.claims {
            let claim = self.claim(key);
            match claim.queue.iter_mut().find(|held| held.id == record.id) {
                Some(held) => *held = record.clone(),
                None => claim.queue.push(record.clone()),
            }
            claim.announce();
        }
    }

    pub(super) fn release(&mut self, key: &str, id: &str) {
        let Some(claim) = self.0.get_mut(key) else { return };
        claim.queue.retain(|held| held.id != id);
        claim.announce();
        if claim.queue.is_empty() && claim.first.is_closed() {
            self.0.remove(key);
        }
    }

    fn claim(&mut self, key: &str) -> &mut Claim<S> {
        self.0.entry(key.to_owned()).or_insert_with(|| Claim { queue: Vec::new(), first: watch::Sender::new(None) })
    }
}

impl<S> Claim<S> {
    fn announce(&self) {
        let first = self.queue.first();
        if self.first.borrow().as_ref().map(Arc::as_ptr) != first.map(Arc::as_ptr) {
            self.first.send_replace(first.cloned());
        }
    }
}
