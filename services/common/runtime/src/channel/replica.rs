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
        let (reports, healthy) = watch(service, &link).await?;
        Ok((Self { service, link, reports, healthy }, healthy))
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
                        self.watch_again().await?;
                    }
                },
                () = sleep(SWEEP_EVERY) => if self.link.sweep() {
                    self.watch_again().await?;
                },
            }
        }
        Some(self.healthy)
    }

    async fn watch_again(&mut self) -> Option<()> {
        (self.reports, self.healthy) = watch(self.service, &self.link).await.ok()?;
        Some(())
    }
}

/// Opens a health watch, and reads its first report.
async fn watch(service: &str, link: &Link) -> Result<(Reports, bool), String> {
    let attempt = async {
        // Apart from the call, so that a failure to connect is told in its own words.
        link.open().await?;
        let link = link.clone();
        let transport = tower::service_fn(move |request| link.clone().send(request));
        let watch = HealthClient::new(transport).watch(HealthCheckRequest { service: service.into() }).await;
        let watch = watch.map_err(|status| format!("no gRPC health service answers: {}", status.message()))?;
        let mut reports = watch.into_inner();
        let first = reports.message().await.ok().flatten().ok_or("it hung up")?;
        Ok::<_, Failure>((reports, is_serving(first)))
    };
    timeout(CONNECT_TIMEOUT, attempt).await.map_err(|_| "no answer")?.map_err(|error| error.to_string())
}

fn is_serving(report: HealthCheckResponse) -> bool {
    report.status() == ServingStatus::Serving
}

fn is_connection_lost(status: &Status) -> bool {
    status.source().and_then(|cause| cause.downcast_ref::<h2::Error>()).is_some_and(|error| !error.is_reset())
}
