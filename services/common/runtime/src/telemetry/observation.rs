//! One call as telemetry sees it: a count, a time, a log line and a span.

use std::sync::Arc;

use http::HeaderMap;
use opentelemetry::{
    KeyValue,
    trace::{Span as _, Status},
};
use opentelemetry_sdk::trace::Span;
use tokio::time::Instant;
use tonic::Code;

use super::{MethodMetrics, Trace};

/// Records the call when dropped: as cancelled, unless it was ended.
pub(crate) struct Observation {
    method: Arc<MethodMetrics>,
    began: Instant,
    trace: Trace,
    span: Option<Box<Span>>,
    code: Code,
}

impl Observation {
    pub(crate) fn begin(method: &Arc<MethodMetrics>, headers: &HeaderMap, began: Instant) -> Self {
        method.begin();
        let (trace, span) = Trace::begin(&method.method, headers);
        Self { method: method.clone(), began, trace, span, code: Code::Cancelled }
    }

    pub(crate) fn trace(&self) -> Trace {
        self.trace.clone()
    }

    pub(crate) fn end(mut self, code: Code) {
        self.code = code;
    }
}

impl Drop for Observation {
    fn drop(&mut self) {
        let Self { method, code, .. } = &*self;
        let (server, took) = (method.server, self.began.elapsed());
        method.end(*code, took);
        let took_ms = took.as_micros() as f64 / 1000.0;
        let broken = matches!(code, Code::Internal | Code::DataLoss | Code::Unknown);
        if broken {
            tracing::error!(target: "boliche::call", server, method = method.method, ?code, took_ms, trace_id = %self.trace.id());
        } else {
            tracing::debug!(target: "boliche::call", server, method = method.method, ?code, took_ms, trace_id = %self.trace.id());
        }
        if let Some(span) = &mut self.span {
            span.set_attributes([
                KeyValue::new("boliche.server", server),
                KeyValue::new("rpc.system", "grpc"),
                KeyValue::new("rpc.grpc.status_code", self.code as i64),
            ]);
            if broken || matches!(self.code, Code::Unavailable | Code::DeadlineExceeded) {
                span.set_status(Status::error(self.code.description()));
            }
        }
    }
}
