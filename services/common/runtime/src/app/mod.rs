//! The path of every gRPC call: route, guard, admit, run under a deadline, observe.

mod admission;
mod builder;
mod health;
mod message;
mod reply;

use std::{collections::HashMap, convert::Infallible, pin::pin, sync::Arc, time::Duration};

use boliche_proto::access::v1::Access;
use futures_util::future::BoxFuture;
use http::HeaderMap;
use prost_reflect::MessageDescriptor;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};

use self::admission::Admission;
pub use self::builder::AppBuilder;
pub(crate) use self::health::Signals;
use crate::{
    Request, Response,
    context::{self, Context},
    refusal,
    telemetry::{MethodMetrics, Observation},
};

/// How long a call may take to begin its reply, if it names no deadline, and at the most.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

type Handler = Arc<dyn Fn(Request) -> BoxFuture<'static, Result<Response, Infallible>> + Send + Sync>;
type Guard = Box<dyn Fn(Access, &mut HeaderMap) -> Result<(), Status> + Send + Sync>;

/// Some gRPC services, with health, reflection, limits and telemetry around them.
#[derive(Clone)]
pub struct App(Arc<Parts>);

struct Parts {
    routes: HashMap<String, Route>,
    guard: Option<Guard>,
    admission: Admission,
    health: Signals,
    stopping: CancellationToken,
}

struct Route {
    handler: Handler,
    access: Access,
    shape: Shape,
    input: MessageDescriptor,
    metrics: Arc<MethodMetrics>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Unary,
    Watch,
    /// The streams of health and reflection.
    Housekeeping,
}

impl App {
    /// Begins an app, which logs and metrics will call `name`.
    pub fn builder(name: &'static str) -> AppBuilder {
        AppBuilder::new(name)
    }

    /// Answers one gRPC call.
    pub(crate) async fn call(self, request: Request) -> Response {
        let Some(route) = self.0.routes.get(request.uri().path()) else {
            let message = "this server has no such method; reflection lists those that it has";
            return refusal(Code::Unimplemented, "UNKNOWN_METHOD", message).into_http();
        };
        let now = Instant::now();
        let observation = Observation::begin(&route.metrics, request.headers(), now);
        let timeout = context::timeout(request.headers());
        let context = Context { deadline: timeout.map(|timeout| now + timeout), trace: observation.trace() };

        let limit = now + timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT);
        // Pinned here, or each wrapper would hold a copy of its size.
        let run = pin!(self.run(route, request));
        let outcome = timeout_at(limit, context.scope(run)).await.unwrap_or_else(|_| {
            let message = "the call took too long; it is safe to retry with the same request_id";
            Err(refusal(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", message))
        });
        match outcome {
            Ok((response, ticket)) => {
                let stop = (route.shape != Shape::Unary).then(|| self.0.stopping.clone());
                reply::observe(response, observation, ticket, stop)
            }
            Err(status) => {
                observation.end(status.code());
                status.into_http()
            }
        }
    }

    async fn run(&self, route: &Route, mut request: Request) -> Result<(Response, admission::Ticket), Status> {
        if let Some(guard) = &self.0.guard {
            guard(route.access, request.headers_mut())?;
        }
        let (request, ticket) = self.0.admission.admit(route, request).await?;
        let Ok(response) = (route.handler)(request).await;
        Ok((response, ticket))
    }

    /// Reports `NOT_SERVING` and ends the open streams. Calls that are under way finish.
    pub(crate) fn stop(&self) {
        self.0.stopping.cancel();
    }

    /// Signals that are all true while the app is healthy.
    pub(crate) fn health(&self) -> Signals {
        self.0.health.clone()
    }
}
