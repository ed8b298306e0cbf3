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
use crate::{App, Request, Response, TlsTrust, app::Signals, context::Context};

/// A connection to one service, for its generated client or for [`forward`](crate::AppBuilder::forward).
///
/// It hands on the deadline and the trace of the call being served. Every failure to reach the service is a quick
/// `UNAVAILABLE` that names it.
#[derive(Clone)]
pub struct Channel {
    service: &'static str,
    target: Target,
}

#[derive(Clone)]
enum Target {
    Local(App),
    Remote(Arc<Pool>),
}

impl Channel {
    /// Calls `service`, given by its full name, in this process. The messages are the same, and no port is opened.
    pub fn local(service: &'static str, app: App) -> Self {
        Self { service, target: Target::Local(app) }
    }

    /// Spreads calls over the healthy replicas at `address`, and follows them as they come and go.
    pub fn remote(service: &'static str, address: Address, trust: TlsTrust) -> Self {
        Self { service, target: Target::Remote(Pool::start(service, address, trust)) }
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
        match self.target.clone() {
            Target::Local(app) => app.call(request).map(Ok).boxed(),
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
