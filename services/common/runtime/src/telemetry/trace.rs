//! W3C trace context. Every call has a trace id for the logs; spans are made only when there is a collector.

use std::sync::OnceLock;

use http::{HeaderMap, HeaderName, HeaderValue};
use opentelemetry::{
    Context, TraceFlags, TraceId,
    propagation::{Extractor, Injector, TextMapPropagator},
    trace::{Span as _, SpanContext, SpanKind, TraceContextExt, TraceState, Tracer},
};
use opentelemetry_sdk::{
    propagation::TraceContextPropagator,
    trace::{SdkTracer, Span},
};

const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const TRACESTATE: HeaderName = HeaderName::from_static("tracestate");

/// Set only if spans are exported.
pub(super) static TRACER: OnceLock<SdkTracer> = OnceLock::new();

/// A call's place in a trace. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Trace {
    /// The call's own span, or else random ids for when its caller gave no valid ones.
    own: SpanContext,
    /// Left unread until it is needed, since most calls are not logged and many make no other call.
    received: Option<Received>,
}

impl Trace {
    /// Joins the caller's trace or starts one, with a span if spans are exported.
    pub(super) fn begin(method: &str, headers: &HeaderMap) -> (Self, Option<Box<Span>>) {
        let received = Received::new(headers);
        // Health is polled without end, and would bury the calls that matter.
        let Some(tracer) = TRACER.get().filter(|_| !method.starts_with("grpc.")) else {
            let (trace_id, span_id) = (rand::random::<u128>().into(), rand::random::<u64>().into());
            let own = SpanContext::new(trace_id, span_id, TraceFlags::SAMPLED, false, TraceState::NONE);
            return (Self { own, received }, None);
        };
        let caller = received.as_ref().map_or_else(Context::new, Received::context);
        let span =
            tracer.span_builder(method.to_owned()).with_kind(SpanKind::Server).start_with_context(tracer, &caller);
        (Self { own: span.span_context().clone(), received: None }, Some(Box::new(span)))
    }

    fn span(&self) -> SpanContext {
        let caller = self.received.as_ref().map(|received| received.context().span().span_context().clone());
        caller.filter(SpanContext::is_valid).unwrap_or_else(|| self.own.clone())
    }

    pub(super) fn id(&self) -> TraceId {
        self.span().trace_id()
    }

    pub(crate) fn write(&self, headers: &mut HeaderMap) {
        let context = Context::new().with_remote_span_context(self.span());
        TraceContextPropagator::new().inject_context(&context, &mut Outgoing(headers));
    }
}

#[derive(Clone)]
struct Received {
    parent: HeaderValue,
    /// A sender may split it over several headers, of which OpenTelemetry's own extractor would read only the first.
    state: String,
}

impl Received {
    fn new(headers: &HeaderMap) -> Option<Self> {
        // Copied, or a watch would keep the buffer that its request came in.
        let parent = HeaderValue::from_bytes(headers.get(TRACEPARENT)?.as_bytes()).ok()?;
        let states = headers.get_all(TRACESTATE).into_iter().filter_map(|value| value.to_str().ok());
        Some(Self { parent, state: states.collect::<Vec<_>>().join(",") })
    }

    fn context(&self) -> Context {
        TraceContextPropagator::new().extract_with_context(&Context::new(), self)
    }
}

impl Extractor for Received {
    fn get(&self, key: &str) -> Option<&str> {
        match key {
            "traceparent" => self.parent.to_str().ok(),
            "tracestate" => Some(&self.state),
            _ => None,
        }
    }

    fn keys(&self) -> Vec<&str> {
        vec!["traceparent", "tracestate"]
    }
}

struct Outgoing<'a>(&'a mut HeaderMap);

impl Injector for Outgoing<'_> {
    fn set(&mut self, key: &str, value: String) {
        if value.is_empty() {
            self.0.remove(key);
        } else if let (Ok(name), Ok(mut value)) = (HeaderName::try_from(key), HeaderValue::try_from(value)) {
            // Keeps it out of HTTP/2's header table, where a value that never repeats only evicts useful ones.
            value.set_sensitive(true);
            self.0.insert(name, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The headers of a call that is forwarded.
    fn forwarded(parent: &'static str) -> HeaderMap {
        let sent = [(TRACEPARENT, parent), (TRACESTATE, "a=1"), (TRACESTATE, "b=2")];
        let mut headers = sent.into_iter().map(|(name, value)| (name, HeaderValue::from_static(value))).collect();
        Trace::begin("method", &headers).0.write(&mut headers);
        headers
    }

    #[test]
    fn a_callers_trace_is_handed_on_with_all_of_its_state() {
        let parent = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-00";
        let headers = forwarded(parent);
        assert!(headers[TRACEPARENT] == parent && headers[TRACESTATE] == "a=1,b=2", "{headers:?}");
    }

    #[test]
    fn an_invalid_parent_begins_a_new_trace_without_its_state() {
        for parent in [
            "",
            "ff-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01",
            "00-4bf92f3577b34da6a3ce929d0e0e4736-0000000000000000-01",
        ] {
            let headers = forwarded(parent);
            let new = headers[TRACEPARENT].to_str().unwrap();
            assert!(new.len() == 55 && !new.contains("4bf92f35") && !headers.contains_key(TRACESTATE), "{parent}");
        }
    }
}
