//! Real nginx, with its defaults and as the manual sets it up.

use boliche_proto::lane::v1::GetSessionRequest;
use tonic::{Code, Status};

use super::{Services, assert_live, assert_steady_health, bowl_and_read, gateway, services, watches};
use crate::{
    proxy::nginx::{Nginx, example},
    support::{Server, refused, until},
};

async fn through_nginx(settings: &str) -> (Server, Nginx, Services) {
    let services = services();
    let location = format!("location / {{ grpc_pass grpc://{}; {settings} }}", services.lanes.address);
    let nginx = Nginx::start(&format!("server {{ listen ADDRESS http2; {location} }}")).await;
    (gateway(&nginx.address).await, nginx, services)
}

async fn send_megabytes(gateway: &Server, count: usize) -> Result<(), Status> {
    gateway.lanes().get_session(GetSessionRequest { session_id: "x".repeat((count << 20) - 5) }).await.map(drop)
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn default_nginx_carries_thousands_of_calls_beside_many_watches() {
    let (gateway, _nginx, mut services) = through_nginx("").await;
    let watches = watches(&gateway, 130).await;
    bowl_and_read(&gateway, 15).await;
    assert_live(&gateway, watches).await;
    assert_eq!(refused(send_megabytes(&gateway, 2).await), (Code::ResourceExhausted, "REQUEST_TOO_LARGE".into()));
    assert_steady_health(&gateway);

    services.lanes.kill();
    assert_eq!(refused(send_megabytes(&gateway, 1).await), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
    until("the gateway misses the lanes", async || gateway.log().contains("replica is gone")).await;
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn nginxs_read_timeout_ends_a_quiet_watch_but_leaves_health_alone() {
    let (gateway, nginx, _services) = through_nginx("grpc_read_timeout 1s;").await;
    let mut watch = watches(&gateway, 1).await.remove(0);
    assert_eq!(refused(watch.message().await), (Code::Unavailable, "SERVICE_UNAVAILABLE".into()));
    until("two health watches time out", async || nginx.log().matches("POST /grpc.health").count() >= 2).await;
    assert_steady_health(&gateway);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn the_manuals_example_carries_thousands_of_calls_and_the_largest() {
    let services = services();
    let places = [("10.0.0.2:9090", "ADDRESS"), ("127.0.0.1:8082", &services.lanes.address)];
    let nginx = Nginx::start(&example("## Between", &places)).await;
    let gateway = gateway(&nginx.address).await;
    let watches = watches(&gateway, 2).await;
    bowl_and_read(&gateway, 25).await;
    assert_live(&gateway, watches).await;
    assert_eq!(refused(send_megabytes(&gateway, 4).await), refused(send_megabytes(&services.lanes, 4).await));
    assert_steady_health(&gateway);
}
