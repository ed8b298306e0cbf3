//! `grpc.health.v1`, read straight from the signals that the parts keep, so that it is never behind them.

use std::collections::HashMap;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tokio_util::sync::CancellationToken;
use tonic::{Code, Request, Response, Status};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus};

use self::pb::{
    HealthListRequest, HealthListResponse,
    health_server::{self, HealthServer},
};
use crate::{ReplyStream, refusal, without_repeats};

#[allow(clippy::all, unreachable_pub, reason = "generated")]
mod pb {
    tonic::include_proto!("grpc.health.v1");
}

/// Something is healthy while all of its signals are true.
pub(crate) type Signals = Vec<watch::Receiver<bool>>;

pub(super) struct Health {
    /// By service name; the empty name is the server as a whole.
    pub(super) signals: HashMap<&'static str, Signals>,
    pub(super) stopping: CancellationToken,
}

impl Health {
    pub(super) fn server(self) -> HealthServer<Self> {
        HealthServer::new(self)
    }
}

pub(super) fn is_serving(signals: &Signals, stopping: &CancellationToken) -> bool {
    !stopping.is_cancelled() && signals.iter().all(|signal| *signal.borrow())
}

fn report(signals: &Signals, stopping: &CancellationToken) -> HealthCheckResponse {
    let status = if is_serving(signals, stopping) { ServingStatus::Serving } else { ServingStatus::NotServing };
    HealthCheckResponse { status: status.into() }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = ReplyStream<HealthCheckResponse>;

    async fn check(&self, request: Request<HealthCheckRequest>) -> Result<Response<HealthCheckResponse>, Status> {
        let signals = self.signals.get(request.get_ref().service.as_str()).ok_or_else(|| {
            refusal(Code::NotFound, "UNKNOWN_SERVICE", "this server has no such service; give a full name, or none")
        })?;
        Ok(Response::new(report(signals, &self.stopping)))
    }

    async fn list(&self, _: Request<HealthListRequest>) -> Result<Response<HealthListResponse>, Status> {
        let statuses = self.signals.iter().map(|(&name, signals)| (name.to_owned(), report(signals, &self.stopping)));
        Ok(Response::new(HealthListResponse { statuses: statuses.collect() }))
    }

    async fn watch(&self, request: Request<HealthCheckRequest>) -> Result<Response<Self::WatchStream>, Status> {
        let Some(signals) = self.signals.get(request.get_ref().service.as_str()).cloned() else {
            let unknown = HealthCheckResponse { status: ServingStatus::ServiceUnknown.into() };
            return Ok(Response::new(stream::iter([Ok(unknown)]).chain(stream::pending()).boxed()));
        };
        let stopping = self.stopping.clone();
        let changes = stream::select_all(signals.iter().cloned().map(WatchStream::from_changes)).map(drop);
        let wakes = stream::select(changes, stream::once(stopping.clone().cancelled_owned()));
        let reports = stream::iter([()]).chain(wakes).map(move |()| Ok(report(&signals, &stopping)));
        Ok(Response::new(without_repeats(reports)))
    }
}
