//! W3C trace context. Every call has a trace id for the logs; spans are made only when there is a collector.

use std::{env, sync::OnceLock};

use http::{HeaderMap, HeaderName, HeaderValue};
use opentelemetry::{
    Context, SpanId, TraceFlags, TraceId,
    trace::{Span as _, SpanContext, SpanKind, TraceContextExt, TraceState, Tracer, TracerProvider},
};
use opentelemetry_otlp::{ExporterBuildError, SpanExporter};
use opentelemetry_sdk::{
    Resource,
    trace::{SdkTracer, SdkTracerProvider, Span},
};

const HEADER: HeaderName = HeaderName::from_static("traceparent");

static TRACER: OnceLock<SdkTracer> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TraceParent {
    pub(super) trace_id: TraceId,
    span_id: SpanId,
    flags: TraceFlags,
}

impl TraceParent {
    pub(super) fn read(headers: &HeaderMap) -> Option<Self> {
        let mut fields = headers.get(HEADER)?.as_bytes().split(|&byte| byte == b'-').skip(1);
        let trace_id = TraceId::from_bytes(unhex(fields.next()?)?);
        let span_id = SpanId::from_bytes(unhex(fields.next()?)?);
        let [flags] = unhex(fields.next()?)?;
        (trace_id != TraceId::INVALID).then(|| Self { trace_id, span_id, flags: TraceFlags::new(flags) })
    }

    pub(crate) fn write(self, headers: &mut HeaderMap) {
        let text = format!("00-{}-{}-{:02x}", self.trace_id, self.span_id, self.flags);
        if let Ok(mut value) = HeaderValue::try_from(text) {
            // Keeps it out of HTTP/2's header table, where a value that never repeats only evicts useful ones.
            value.set_sensitive(true);
            headers.insert(HEADER, value);
        }
    }
}

fn unhex<const N: usize>(digits: &[u8]) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    hex::decode_to_slice(digits, &mut bytes).ok().map(|()| bytes)
}

/// The trace that a call is part of, and its span if spans are exported.
pub(super) fn begin(method: &str, parent: Option<TraceParent>) -> (TraceParent, Option<Box<Span>>) {
    // Health is polled without end, and would bury the calls that matter.
    let Some(tracer) = TRACER.get().filter(|_| !method.starts_with("grpc.")) else {
        let fresh = || TraceParent {
            trace_id: rand::random::<u128>().into(),
            span_id: rand::random::<u64>().into(),
            flags: TraceFlags::SAMPLED,
        };
        return (parent.unwrap_or_else(fresh), None);
    };
    let context = parent.map_or_else(Context::new, |TraceParent { trace_id, span_id, flags }| {
        Context::new().with_remote_span_context(SpanContext::new(trace_id, span_id, flags, true, TraceState::NONE))
    });
    let span = tracer.span_builder(method.to_owned()).with_kind(SpanKind::Server).start_with_context(tracer, &context);
    let own = span.span_context();
    (TraceParent { trace_id: own.trace_id(), span_id: own.span_id(), flags: own.trace_flags() }, Some(Box::new(span)))
}

/// Starts exporting spans over OTLP, if the standard variables ask for it.
pub(super) fn export(service: &str) -> Result<Option<SdkTracerProvider>, ExporterBuildError> {
    let setting = |name| env::var(name).unwrap_or_default().to_lowercase();
    let endpoints = setting("OTEL_EXPORTER_OTLP_ENDPOINT") + &setting("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT");
    let exporter = setting("OTEL_TRACES_EXPORTER");
    if (endpoints.is_empty() && exporter != "otlp") || exporter == "none" || setting("OTEL_SDK_DISABLED") == "true" {
        return Ok(None);
    }
    let mut resource = Resource::builder();
    if setting("OTEL_SERVICE_NAME").is_empty() && !setting("OTEL_RESOURCE_ATTRIBUTES").contains("service.name=") {
        resource = resource.with_service_name(service.to_owned());
    }
    let exporter = SpanExporter::builder().build()?;
    let provider = SdkTracerProvider::builder().with_batch_exporter(exporter).with_resource(resource.build()).build();
    TRACER.get_or_init(|| provider.tracer("boliche"));
    Ok(Some(provider))
}
