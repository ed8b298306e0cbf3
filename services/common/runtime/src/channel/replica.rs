//! One replica, and what it says of its health.

use std::{error::Error, net::SocketAddr, time::Duration};

use tokio::time::{sleep, timeout};
use tonic::{Status, Streaming};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::{
    address::Origin,
    connection::Failure,
    link::{CONNECT_TIMEOUT, Link},
};
use crate::TlsTrust;

/// The health watch never ends, so it would keep a retired connection open. It moves within this time.
const SWEEP_EVERY: Duration = Duration::from_millis(500);

/// Keeps a peer that ends every watch at once from being asked in a tight loop.
const REWATCH_PAUSE: Duration = Duration::from_millis(25);

type Reports = Streaming<HealthCheckResponse>;

pub(super) struct Replica {
    service: &'static str,
    link: Link,
    reports: Reports,
    healthy: bool,
    /// Whether the watch may be on a retired connection.
    must_move: bool,
}

impl Replica {
    /// Connects, and waits for its first health report, since a paused process still accepts connections.
    pub(super) async fn connect(
        service: &'static str,
        origin: &Origin,
        address: SocketAddr,
        trust: &TlsTrust,
    ) -> Result<(Self, bool), String> {
        let link = Link::new(origin.clone(), address, trust.clone());
        let watch = timeout(CONNECT_TIMEOUT, watch(service, &link)).await.map_err(|_| "no answer")?;
        let (reports, healthy) = watch.map_err(|error| error.to_string())?;
        Ok((Self { service, link, reports, healthy, must_move: false }, healthy))
    }

    pub(super) fn link(&self) -> Link {
        self.link.clone()
    }

    /// Waits for a change of health. `None` means that the replica is gone.
    pub(super) async fn next_health(&mut self) -> Option<bool> {
        let before = self.healthy;
        while self.healthy == before {
            tokio::select! {
                biased;
                report = self.reports.message() => match report {
                    Ok(Some(report)) => self.healthy = is_serving(report),
                    Err(status) if is_connection_lost(&status) => return None,
                    // A proxy ends a quiet stream, though the replica is well.
                    Ok(None) | Err(_) => {
                        sleep(REWATCH_PAUSE).await;
                        timeout(CONNECT_TIMEOUT, self.watch_again()).await.ok()??;
                    }
                },
                () = sleep(SWEEP_EVERY) => {
                    self.must_move |= self.link.sweep();
                    // A busy replica may be slow to answer, and then the old watch serves until the next sweep.
                    if self.must_move && let Ok(moved) = timeout(CONNECT_TIMEOUT, self.watch_again()).await {
                        moved?;
                    }
                }
            }
        }
        Some(self.healthy)
    }

    async fn watch_again(&mut self) -> Option<()> {
        (self.reports, self.healthy) = watch(self.service, &self.link).await.ok()?;
        self.must_move = false;
        Some(())
    }
}

/// Opens a health watch, and reads its first report.
async fn watch(service: &str, link: &Link) -> Result<(Reports, bool), Failure> {
    // Apart from the call, so that a failure to connect is told in its own words.
    link.open().await?;
    let link = link.clone();
    let transport = tower::service_fn(move |request| link.clone().send(request));
    let watch = HealthClient::new(transport).watch(HealthCheckRequest { service: service.into() }).await;
    let watch = watch.map_err(|status| format!("no gRPC health service answers: {}", status.message()))?;
    let mut reports = watch.into_inner();
    let first = reports.message().await.ok().flatten().ok_or("it hung up")?;
    Ok((reports, is_serving(first)))
}

fn is_serving(report: HealthCheckResponse) -> bool {
    report.status() == ServingStatus::Serving
}

fn is_connection_lost(status: &Status) -> bool {
    status.source().and_then(|cause| cause.downcast_ref::<h2::Error>()).is_some_and(|error| !error.is_reset())
}
