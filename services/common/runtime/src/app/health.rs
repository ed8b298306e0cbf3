//! `grpc.health.v1`, read straight from the signals that the parts keep, so that it is never behind them.

use std::collections::HashMap;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tokio_util::sync::CancellationToken;
use tonic::{Code, Request, Response, Status};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_server};

use crate::{ReplyStream, refusal, without_repeats};

/// Something is healthy while all of its signals are true.
pub(crate) type Signals = Vec<watch::Receiver<bool>>;

pub(super) struct Health {
    /// By service name; the empty name is the server as a whole.
    pub(super) signals: HashMap<&'static str, Signals>,
    pub(super) stopping: CancellationToken,
}

impl Health {
    fn signals(&self, request: &Request<HealthCheckRequest>) -> Result<&Signals, Status> {
        self.signals.get(request.get_ref().service.as_str()).ok_or_else(|| {
            refusal(Code::NotFound, "UNKNOWN_SERVICE", "this server has no such service; give a full name, or none")
        })
    }
}

fn report(signals: &Signals, stopping: &CancellationToken) -> HealthCheckResponse {
    let serving = !stopping.is_cancelled() && signals.iter().all(|signal| *signal.borrow());
    HealthCheckResponse { status: if serving { ServingStatus::Serving } else { ServingStatus::NotServing }.into() }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = ReplyStream<HealthCheckResponse>;

    async fn check(&self, request: Request<HealthCheckRequest>) -> Result<Response<HealthCheckResponse>, Status> {
        Ok(Response::new(report(self.signals(&request)?, &self.stopping)))
    }

    async fn watch(&self, request: Request<HealthCheckRequest>) -> Result<Response<Self::WatchStream>, Status> {
        let (signals, stopping) = (self.signals(&request)?.clone(), self.stopping.clone());
        let changes = stream::select_all(signals.iter().cloned().map(WatchStream::from_changes)).map(drop);
        let wakes = stream::select(changes, stream::once(stopping.clone().cancelled_owned()));
        let reports = stream::iter([()]).chain(wakes).map(move |()| Ok(report(&signals, &stopping)));
        Ok(Response::new(without_repeats(reports)))
    }
}
