//! Waits for what a server says of its health.

use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use super::{Server, until};

pub(crate) async fn health(server: &Server) -> ServingStatus {
    HealthClient::new(server.channel()).check(HealthCheckRequest::default()).await.unwrap().get_ref().status()
}

pub(crate) async fn becomes_healthy(server: &Server) {
    until(&format!("{} is serving", server.address), async || health(server).await == ServingStatus::Serving).await;
}
