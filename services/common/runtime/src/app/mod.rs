//! The path of every gRPC call: route, guard, admit, run under a deadline, observe.

mod builder;
mod health;
mod message;
mod reply;
mod shared;

use std::{collections::HashMap, convert::Infallible, pin::pin, sync::Arc, time::Duration};

use boliche_proto::access::v1::{Access, Role};
use futures_util::future::BoxFuture;
use http::HeaderMap;
use http_body_util::{BodyExt, Full};
use prost_reflect::MessageDescriptor;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status, body::Body};

pub use self::builder::AppBuilder;
pub(crate) use self::health::Signals;
use self::{
    reply::Ends,
    shared::{SharedWatches, Subject},
};
use crate::{
    Caller, Request, Response, Ticket,
    admission::Class,
    caller,
    context::{self, Context},
    heavy, refusal, status,
    telemetry::{MethodMetrics, Observation},
};

/// How long a call may take to begin its reply, if it names no deadline, and at the most.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

type Handler = Arc<dyn Fn(Request) -> BoxFuture<'static, Result<Response, Infallible>> + Send + Sync>;
type Guard = Box<dyn Fn(Access, Role, &mut HeaderMap) -> Result<Option<CancellationToken>, Status> + Send + Sync>;

/// Some gRPC services, with health, reflection, limits and telemetry around them.
#[derive(Clone)]
pub struct App(Arc<Parts>);

struct Parts {
    routes: HashMap<String, Route>,
    /// `None` unless the app is public.
    guard: Option<Guard>,
    shared: SharedWatches,
    health: Signals,
    stopping: CancellationToken,
}

struct Route {
    handler: Handler,
    forwarded: bool,
    is_health: bool,
    access: Access,
    role: Role,
    shape: Shape,
    input: MessageDescriptor,
    metrics: Arc<MethodMetrics>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Unary,
    /// A stream of whole states, of which only the latest matters.
    States,
    /// A stream of which every reply matters.
    Stream,
    /// A stream of requests too, as in reflection.
    Dialogue,
}

impl App {
    /// Begins an app, which logs and metrics will call `name`.
    pub fn builder(name: &'static str) -> AppBuilder {
        AppBuilder::new(name)
    }

    /// Answers one gRPC call.
    pub(crate) async fn call(self, mut request: Request, ticket: Ticket) -> Response {
        let Some(route) = self.0.routes.get(request.uri().path()) else {
            let message = "this server has no such method; reflection lists those that it has";
            return refusal(Code::Unimplemented, "UNKNOWN_METHOD", message).into_http();
        };
        let now = Instant::now();
        let observation = Observation::begin(&route.metrics, request.headers(), now);
        let guarded =
            self.0.guard.as_ref().map_or(Ok(None), |guard| guard(route.access, route.role, request.headers_mut()));
        let revoked = match guarded {
            Ok(revoked) => revoked,
            Err(status) => return refuse(status, observation),
        };
        let (caller, timeout) = (Caller::named_in(request.headers()), context::timeout(request.headers()));
        let (deadline, actor) = (timeout.map(|timeout| now + timeout), caller::actor_in(request.headers(), &caller));
        let context = Context { deadline, trace: observation.trace(), actor };

        let limit = now + timeout.unwrap_or(DEFAULT_TIMEOUT).min(MAX_TIMEOUT);
        let outcome = {
            // Pinned here, or each wrapper would hold a copy of its size.
            let run = pin!(self.run(route, caller, request, &ticket));
            timeout_at(limit, context.scope(run)).await.unwrap_or_else(|_| Err(status::deadline_exceeded()))
        };
        match outcome {
            Ok(response) => {
                let ends = (route.shape != Shape::Unary).then(|| Ends::new(self.0.stopping.clone(), revoked, deadline));
                reply::observe(response, observation, ticket, ends)
            }
            Err(status) => refuse(status, observation),
        }
    }

    async fn run(
        &self,
        route: &Route,
        caller: Caller,
        mut request: Request,
        ticket: &Ticket,
    ) -> Result<Response, Status> {
        let class = if route.is_health { Class::Health } else { Class::from(&caller) };
        ticket.admit_as(class, route.shape != Shape::Unary)?;
        if route.shape == Shape::Dialogue {
            let Ok(response) = (route.handler)(request).await;
            return Ok(response);
        }

        let message = message::read(&mut request, &route.input, ticket).await?;
        let weight = if route.forwarded { 0 } else { message::weight(&message) };
        let subject = (route.shape == Shape::States && self.is_public()).then(|| Subject {
            path: request.uri().path().to_owned(),
            caller: caller.clone(),
            message: message.clone(),
        });
        let reply = (route.handler)(request.map(|_| Body::new(Full::new(message))));
        if route.shape == Shape::Unary && weight > heavy::LIGHT_BYTES {
            // The reply is collected there too, since tonic encodes it only as it is read.
            let whole = async {
                let Ok(response) = reply.await;
                let (head, body) = response.into_parts();
                Ok(Response::from_parts(head, Body::new(body.collect().await?)))
            };
            return Box::pin(heavy::start(&caller, weight, whole)).await?;
        }
        let Ok(response) = reply.await;
        Ok(match subject {
            Some(subject) => self.0.shared.join(subject, &route.handler, response, ticket.clone()),
            None => response,
        })
    }

    /// Whether it has the method at this path.
    pub fn serves(&self, path: &str) -> bool {
        self.0.routes.contains_key(path)
    }

    pub(crate) fn is_public(&self) -> bool {
        self.0.guard.is_some()
    }

    pub(crate) fn is_serving(&self) -> bool {
        health::is_serving(&self.0.health, &self.0.stopping)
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

fn refuse(status: Status, observation: Observation) -> Response {
    observation.end(status.code());
    status.into_http()
}
