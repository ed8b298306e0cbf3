//! Logs, Prometheus metrics and traces.

mod export;
mod gauges;
mod metrics;
mod observation;
mod trace;

use std::{
    env,
    io::{self, IsTerminal},
};

use tracing_subscriber::EnvFilter;

pub use self::{
    gauges::{Reading, measure},
    metrics::{count_commit, metrics_page},
};
pub(crate) use self::{metrics::MethodMetrics, observation::Observation, trace::Trace};

/// A telemetry setting that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {setting}: {cause}")]
pub struct SettingError {
    setting: &'static str,
    cause: String,
}

/// Sends the last spans when dropped.
pub struct Telemetry(Option<opentelemetry_sdk::trace::SdkTracerProvider>);

impl Telemetry {
    /// Logs to standard error as `RUST_LOG` says, and exports traces if the `OTEL_*` variables name a collector.
    pub fn start(service: &str, json_logs: bool) -> Result<Self, SettingError> {
        let filter = env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty());
        let filter = EnvFilter::try_new(filter.as_deref().unwrap_or("warn,boliche=info"))
            .map_err(|error| SettingError { setting: "RUST_LOG", cause: error.to_string() })?;
        let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).log_internal_errors(false);
        if json_logs {
            logs.json().flatten_event(true).init();
        } else {
            logs.with_ansi(io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none()).init();
        }
        export::start(service).map(Self).map_err(|error| SettingError { setting: "OTEL_*", cause: error.to_string() })
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(provider) = &self.0 {
            provider.shutdown_with_timeout(std::time::Duration::from_secs(1)).ok();
        }
    }
}
