//! Figures that are read only when Prometheus asks, so that they cost an idle server nothing.

use std::{collections::BTreeMap, time::Duration};

use futures_util::{
    FutureExt,
    future::{BoxFuture, join_all},
};
use parking_lot::Mutex;
use prometheus_client::{
    metrics::{family::Family, gauge::Gauge},
    registry::Registry,
};
use tokio::time::timeout;

use super::metrics::Labels;

/// A source that takes longer is left out, so that the rest still reach Prometheus.
const READ_TIMEOUT: Duration = Duration::from_secs(2);

type Source = Box<dyn Fn() -> BoxFuture<'static, Vec<Reading>> + Send>;

static SOURCES: Mutex<Vec<Source>> = Mutex::new(Vec::new());

/// The present value of one series.
pub struct Reading {
    /// Without the prefix `boliche_`.
    pub name: &'static str,
    /// What it measures.
    pub help: &'static str,
    /// Each label's name and value.
    pub labels: Labels,
    /// The figure.
    pub value: i64,
}

/// Adds what `read` gives to `/metrics`, from now on. It is for a server's start.
pub fn measure<F>(read: impl Fn() -> F + Send + 'static)
where
    F: Future<Output = Vec<Reading>> + Send + 'static,
{
    SOURCES.lock().push(Box::new(move || read().boxed()));
}

pub(super) async fn read_all() -> Registry {
    let reads = Vec::from_iter(SOURCES.lock().iter().map(|read| timeout(READ_TIMEOUT, read())));
    let mut families = BTreeMap::<_, Family<Labels, Gauge>>::new();
    for Reading { name, help, labels, value } in join_all(reads).await.into_iter().flatten().flatten() {
        families.entry((name, help)).or_default().get_or_create(&labels).set(value);
    }
    let mut registry = Registry::with_prefix("boliche");
    families.into_iter().for_each(|((name, help), family)| registry.register(name, help, family));
    registry
}
