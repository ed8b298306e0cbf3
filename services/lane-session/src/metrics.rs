//! The lanes' own figure for `/metrics`.

use std::sync::Weak;

use boliche_journal::Store;
use boliche_runtime::telemetry::{Reading, measure};

use crate::model::{Sessions, block};

pub(crate) fn measure_sessions(store: Weak<Store<Sessions>>) {
    measure(move || {
        let store = store.clone();
        async move { Vec::from_iter(open_sessions(store).await) }
    });
}

/// `None` while the database cannot say.
async fn open_sessions(store: Weak<Store<Sessions>>) -> Option<Reading> {
    let open = store.upgrade()?.all_open().await.ok()?;
    let value = open.iter().filter(|record| block(record).is_none()).count().try_into().ok()?;
    Some(Reading { name: "open_sessions", help: "Open sessions, on a lane or parked", labels: Vec::new(), value })
}
