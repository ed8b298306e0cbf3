//! One replica, and what it says of its health.

use std::{net::SocketAddr, time::Duration};

use tokio::time::timeout;
use tonic::Streaming;
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::{
    address::Origin,
    link::{Failure, Link},
};
use crate::TlsTrust;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Replica {
    link: Link,
    health: Streaming<HealthCheckResponse>,
}

impl Replica {
    /// Connects, and waits for its first health report, since a paused process still accepts connections.
    pub(super) async fn connect(
        service: &str,
        origin: &Origin,
        address: SocketAddr,
        trust: &TlsTrust,
    ) -> Result<(Self, bool), String> {
        let attempt = async {
            let link = Link::open(origin, address, trust).await?;
            let sender = link.clone();
            let transport = tower::service_fn(move |request| sender.clone().send(request));
            let watch = HealthClient::new(transport).watch(HealthCheckRequest { service: service.into() }).await;
            let health = watch.map_err(|status| format!("no gRPC health service answers: {}", status.message()))?;
            let mut replica = Self { link, health: health.into_inner() };
            let healthy = replica.next_health().await.ok_or("it hung up")?;
            Ok::<_, Failure>((replica, healthy))
        };
        timeout(CONNECT_TIMEOUT, attempt).await.map_err(|_| "no answer")?.map_err(|error| error.to_string())
    }

    pub(super) fn link(&self) -> Link {
        self.link.clone()
    }

    /// Waits for a change of health. `None` means that the replica is gone.
    pub(super) async fn next_health(&mut self) -> Option<bool> {
        Some(self.health.message().await.ok()??.status() == ServingStatus::Serving)
    }
}
