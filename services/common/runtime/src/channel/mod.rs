//! The one way to call a service, whether it is in this process or has replicas on the network.

mod address;
mod connection;
mod link;
mod pool;
mod replica;
mod status;

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context as TaskContext, Poll},
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::sync::watch;

pub use self::address::Address;
use self::pool::Pool;
use crate::{App, Caller, Request, Response, TlsTrust, app::Signals, context::Context};

/// A connection to one service, for its generated client or for [`forward`](crate::AppBuilder::forward).
///
/// It hands on the deadline and the trace of the call being served. Every failure to reach the service is a quick
/// `UNAVAILABLE` that names it.
#[derive(Clone)]
pub struct Channel {
    service: &'static str,
    target: Target,
    /// `None` leaves each request's own.
    caller: Option<Caller>,
}

#[derive(Clone)]
enum Target {
    Local(App),
    Remote(Arc<Pool>),
}

impl Channel {
    /// Calls `service`, given by its full name, in this process. The messages are the same, and no port is opened.
    pub fn local(service: &'static str, app: App) -> Self {
        Self { service, target: Target::Local(app), caller: None }
    }

    /// Spreads calls over the healthy replicas at `address`, and follows them as they come and go.
    pub fn remote(service: &'static str, address: Address, trust: TlsTrust) -> Self {
        Self { service, target: Target::Remote(Pool::start(service, address, trust)), caller: None }
    }

    /// The same channel, whose calls have only this caller's rights, and count against its bounds.
    pub fn on_behalf_of(&self, caller: &Caller) -> Self {
        Self { caller: Some(caller.clone()), ..self.clone() }
    }

    /// The service's full name.
    pub fn service(&self) -> &'static str {
        self.service
    }

    /// Signals that are all true while the service is healthy.
    pub fn health(&self) -> Vec<watch::Receiver<bool>> {
        match &self.target {
            Target::Local(app) => app.health(),
            Target::Remote(pool) => Signals::from([pool.health()]),
        }
    }

    pub(crate) fn send(&self, mut request: Request) -> BoxFuture<'static, Result<Response, Infallible>> {
        Context::hand_on(request.headers_mut());
        if let Some(caller) = &self.caller {
            caller.stamp(request.headers_mut());
        }
        match self.target.clone() {
            Target::Local(app) => {
                // Only gRPC-Web has a ticket here. It is taken out, so that a service behind does not admit it again.
                let ticket = request.extensions_mut().remove().unwrap_or_default();
                app.call(request, ticket).map(Ok).boxed()
            }
            Target::Remote(pool) => pool.call(request).map(Ok).boxed(),
        }
    }

    pub(crate) fn is_local(&self) -> bool {
        matches!(self.target, Target::Local(_))
    }
}

impl tower::Service<Request> for Channel {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut TaskContext<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        self.send(request)
    }
}
