//! The bound on connections. The oldest that has carried no call of staff or a guest gives way to a new one.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::sleep;

use super::{Cutoff, room::Holder};

pub(crate) struct Connections {
    limit: usize,
    /// By whether each is trusted, and then by age.
    open: Mutex<BTreeMap<(bool, u64), Arc<Cutoff>>>,
    /// Numbers both connections and requests.
    count: AtomicU64,
}

/// Counts as open until it is dropped. Each request holds a clone until it is answered.
pub(crate) struct Connection {
    all: Arc<Connections>,
    id: u64,
    trusted: AtomicBool,
    used: AtomicBool,
}

impl Connections {
    pub(crate) fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, open: Mutex::default(), count: AtomicU64::new(0) })
    }

    pub(crate) fn open(self: &Arc<Self>, cutoff: Arc<Cutoff>) -> Arc<Connection> {
        let (id, mut open) = (self.count.fetch_add(1, Ordering::Relaxed), self.open.lock());
        if open.len() >= self.limit
            && let Some((_, oldest)) = open.pop_first()
        {
            tracing::debug!("closed a connection to make room: {} are open", self.limit);
            oldest.cut();
        }
        open.insert((false, id), cutoff);
        Arc::new(Connection { all: self.clone(), id, trusted: false.into(), used: false.into() })
    }
}

impl Connection {
    pub(super) fn begin_request(&self) -> Holder {
        self.used.store(true, Ordering::Relaxed);
        Holder { connection: self.id, request: self.all.count.fetch_add(1, Ordering::Relaxed) }
    }

    pub(super) fn trust(&self) {
        if !self.trusted.swap(true, Ordering::Relaxed) {
            let mut open = self.all.open.lock();
            let cutoff = open.remove(&(false, self.id));
            open.extend(cutoff.map(|cutoff| ((true, self.id), cutoff)));
        }
    }

    /// Returns once a whole period has passed with no request begun or under way.
    pub(crate) async fn until_idle(self: &Arc<Self>, period: Duration) {
        loop {
            sleep(period).await;
            if !self.used.swap(false, Ordering::Relaxed) && Arc::strong_count(self) == 1 {
                return;
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.all.open.lock().remove(&(*self.trusted.get_mut(), self.id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strangers_connections_give_way_oldest_first_and_never_to_one_that_has_closed() {
        let (all, cutoffs) = (Connections::new(3), [(); 6].map(|()| Arc::<Cutoff>::default()));
        let open = |index: usize| all.open(cutoffs[index].clone());
        let staff = open(0);
        staff.trust();
        drop(open(1));
        let _strangers = [2, 3, 4, 5].map(open);
        assert_eq!(cutoffs.each_ref().map(|cutoff| cutoff.is_cut()), [false, false, true, true, false, false]);
    }
}
