//! The process's Prometheus metrics. Labels come from the API and the code, never from a request.

use std::{sync::LazyLock, time::Duration};

use http::{HeaderValue, header::CONTENT_TYPE};
use prometheus_client::{
    encoding::text,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
        info::Info,
    },
    registry::Registry,
};
use tonic::{Code, body::Body};

use super::gauges;
use crate::Response;

pub(super) type Labels = Vec<(&'static str, String)>;

struct Metrics {
    registry: Registry,
    calls: Family<Labels, Counter>,
    call_seconds: Family<Labels, Histogram>,
    watchers: Family<Labels, Gauge>,
    commits: Family<Labels, Counter>,
    commit_seconds: Family<Labels, Histogram>,
    events: Family<Labels, Counter>,
}

static METRICS: LazyLock<Metrics> = LazyLock::new(|| {
    let seconds = || Family::<_, _>::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.5, 12)));
    let mut all = Metrics {
        registry: Registry::with_prefix("boliche"),
        calls: Family::default(),
        call_seconds: seconds(),
        watchers: Family::default(),
        commits: Family::default(),
        commit_seconds: seconds(),
        events: Family::default(),
    };
    all.registry.register("build", "The release that runs", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
    all.registry.register("calls", "Calls that have ended, by status code", all.calls.clone());
    all.registry.register("call_seconds", "The time to answer a call that is no watch", all.call_seconds.clone());
    all.registry.register("watchers", "Open watches", all.watchers.clone());
    all.registry.register("commits", "Database commits, by outcome", all.commits.clone());
    all.registry.register("commit_seconds", "The time that a commit takes", all.commit_seconds.clone());
    all.registry.register("events", "Events stored", all.events.clone());
    all
});

/// The answer to `GET /metrics`.
pub async fn metrics_page() -> Response {
    let (gauges, mut page) = (gauges::read_all().await, String::new());
    text::encode_registry(&mut page, &gauges).ok();
    text::encode(&mut page, &METRICS.registry).ok();
    let mut response = Response::new(Body::new(page));
    let format = HeaderValue::from_static("application/openmetrics-text; version=1.0.0; charset=utf-8");
    response.headers_mut().insert(CONTENT_TYPE, format);
    response
}

/// Counts a commit of a journal, with the events that it stored, or `None` if it failed.
pub fn count_commit(journal: &'static str, events: Option<usize>, took: Duration) {
    let mut labels = vec![("journal", journal.to_owned())];
    METRICS.commit_seconds.get_or_create(&labels).observe(took.as_secs_f64());
    METRICS.events.get_or_create(&labels).inc_by(events.unwrap_or(0) as u64);
    labels.push(("outcome", if events.is_some() { "ok" } else { "failed" }.into()));
    METRICS.commits.get_or_create(&labels).inc();
}

/// The series of one method on one server, looked up once.
pub(crate) struct MethodMetrics {
    pub(super) server: &'static str,
    pub(super) method: String,
    ok: Counter,
    load: Load,
}

enum Load {
    Calls(Histogram),
    Watches(Gauge),
}

impl MethodMetrics {
    pub(crate) fn new(server: &'static str, method: String, is_watch: bool) -> Self {
        let labels = vec![("server", server.to_owned()), ("method", method.clone())];
        let load = if is_watch {
            Load::Watches(METRICS.watchers.get_or_create_owned(&labels))
        } else {
            Load::Calls(METRICS.call_seconds.get_or_create_owned(&labels))
        };
        Self { server, ok: calls(server, &method, Code::Ok), method, load }
    }

    pub(super) fn begin(&self) {
        if let Load::Watches(open) = &self.load {
            open.inc();
        }
    }

    pub(super) fn end(&self, code: Code, took: Duration) {
        match &self.load {
            Load::Calls(seconds) => seconds.observe(took.as_secs_f64()),
            Load::Watches(open) => drop(open.dec()),
        }
        if code == Code::Ok {
            self.ok.inc()
        } else {
            calls(self.server, &self.method, code).inc()
        };
    }
}

fn calls(server: &str, method: &str, code: Code) -> Counter {
    let labels = vec![("server", server.into()), ("method", method.into()), ("code", format!("{code:?}"))];
    METRICS.calls.get_or_create_owned(&labels)
}
