//! Sends spans to an OTLP collector, as the standard `OTEL_*` variables say.

use std::{env, error::Error, time::Duration};

use hyper_rustls::HttpsConnectorBuilder;
use opentelemetry::trace::TracerProvider;
use opentelemetry_http::hyper::HyperClient;
use opentelemetry_otlp::{OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, SpanExporter, WithHttpConfig, WithTonicConfig};
use opentelemetry_sdk::{
    Resource,
    error::OTelSdkResult,
    trace::{self, SdkTracerProvider, SpanData},
};
use parking_lot::Mutex;
use tokio::{runtime::Handle, time::Instant};
use tokio_util::context::TokioContext;
use tonic::transport::Endpoint;

use super::trace::TRACER;
use crate::TlsTrust;

/// The least time between two warnings about the collector.
const WARN_EVERY: Duration = Duration::from_secs(60);

/// Starts exporting, if the variables ask for it.
pub(super) fn start(service: &str) -> Result<Option<SdkTracerProvider>, Box<dyn Error>> {
    let setting = |name| env::var(name).unwrap_or_default().to_lowercase();
    let (endpoint, exporter) = (otlp_setting("ENDPOINT"), setting("OTEL_TRACES_EXPORTER"));
    if (endpoint.is_none() && exporter != "otlp") || exporter == "none" || setting("OTEL_SDK_DISABLED") == "true" {
        return Ok(None);
    }
    let mut resource = Resource::builder();
    if setting("OTEL_SERVICE_NAME").is_empty() && !setting("OTEL_RESOURCE_ATTRIBUTES").contains("service.name=") {
        resource = resource.with_service_name(service.to_owned());
    }
    let otlp = match endpoint.filter(|url| url.to_lowercase().starts_with("https://")) {
        Some(url) => over_tls(url)?,
        None => SpanExporter::builder().build()?,
    };
    let exporter = Exporter { otlp, runtime: Handle::try_current()?, warned: Mutex::default() };
    let provider = SdkTracerProvider::builder().with_batch_exporter(exporter).with_resource(resource.build()).build();
    TRACER.get_or_init(|| provider.tracer("boliche"));
    Ok(Some(provider))
}

/// The variable for traces, or else the one for all signals.
fn otlp_setting(name: &str) -> Option<String> {
    let names = [format!("OTEL_EXPORTER_OTLP_TRACES_{name}"), format!("OTEL_EXPORTER_OTLP_{name}")];
    names.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}

/// The library's own TLS would bring in a second crypto library for HTTP, and trust no authority for gRPC.
fn over_tls(url: String) -> Result<SpanExporter, Box<dyn Error>> {
    let millis = otlp_setting("TIMEOUT").and_then(|millis| millis.parse().ok());
    let timeout = millis.map_or(OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, Duration::from_millis);
    let connector = HttpsConnectorBuilder::new().with_tls_config(TlsTrust::default().config()?).https_only();
    let exporter = if otlp_setting("PROTOCOL").is_some_and(|protocol| protocol.eq_ignore_ascii_case("grpc")) {
        let endpoint = Endpoint::from_shared(url)?.timeout(timeout).connect_timeout(timeout);
        let channel = endpoint.connect_with_connector_lazy(connector.enable_http2().build());
        SpanExporter::builder().with_tonic().with_channel(channel).build()
    } else {
        let client = HyperClient::new(connector.enable_all_versions().build(), timeout, None);
        SpanExporter::builder().with_http().with_http_client(client).build()
    };
    Ok(exporter?)
}

/// Logs the failures that the library would keep to itself.
#[derive(Debug)]
struct Exporter {
    otlp: SpanExporter,
    /// Batches are sent from a thread of their own, and hyper needs a runtime.
    runtime: Handle,
    warned: Mutex<Option<Instant>>,
}

impl trace::SpanExporter for Exporter {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let spans = batch.len();
        TokioContext::new(self.otlp.export(batch), self.runtime.clone()).await.inspect_err(|error| {
            let mut warned = self.warned.lock();
            if warned.is_none_or(|at| at.elapsed() >= WARN_EVERY) {
                *warned = Some(Instant::now());
                tracing::warn!(%error, spans, "cannot export spans to the collector, so they are lost");
            }
        })
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        self.otlp.shutdown_with_timeout(timeout)
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.otlp.set_resource(resource);
    }
}
