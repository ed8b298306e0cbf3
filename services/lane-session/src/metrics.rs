//! The lanes' own figure for `/metrics`.

use std::sync::Weak;

use boliche_runtime::telemetry::{Reading, measure};

use crate::{model::block, service::Service};

pub(crate) fn measure_sessions(service: Weak<Service>) {
    measure(move || {
        let service = service.clone();
        async move { Vec::from_iter(open_sessions(service).await) }
    });
}

/// `None` while the database cannot say.
async fn open_sessions(service: Weak<Service>) -> Option<Reading> {
    let open = service.upgrade()?.store.all_open().await.ok()?;
    let value = open.iter().filter(|record| block(record).is_none()).count().try_into().ok()?;
    Some(Reading { name: "open_sessions", help: "Open sessions, on a lane or parked", labels: Vec::new(), value })
}
