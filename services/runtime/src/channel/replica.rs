//! One HTTP/2 connection to one replica, and what that replica says of its health.

use std::{error::Error, net::SocketAddr, sync::Arc, time::Duration};

use http::{Uri, uri::Scheme};
use hyper::{body::Incoming, client::conn::http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{net::TcpStream, time::timeout};
use tokio_util::either::Either;
use tonic::{Streaming, body::Body};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::address::Origin;
use crate::{Request, TlsTrust};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

/// A replica that is paused or cut off is dropped within the sum of these.
const PING_EVERY: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(3);

/// Every stream can fill its own window without using up the connection's, so a slow watcher stalls nobody else.
const STREAM_WINDOW: u32 = 64 << 10;
const CONNECTION_WINDOW: u32 = (1 << 31) - 1;

type Failure = Box<dyn Error + Send + Sync>;

pub(super) struct Replica {
    link: Link,
    health: Streaming<HealthCheckResponse>,
}

#[derive(Clone)]
pub(super) struct Link(Arc<Connection>);

struct Connection {
    address: SocketAddr,
    origin: Origin,
    sender: http2::SendRequest<Body>,
}

impl Replica {
    /// Connects, and waits for the first word on its health, since a paused process still accepts connections.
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

impl Link {
    async fn open(origin: &Origin, address: SocketAddr, trust: &TlsTrust) -> Result<Self, Failure> {
        let tcp = TcpStream::connect(address).await?;
        tcp.set_nodelay(true)?;
        let stream = if origin.scheme == Scheme::HTTPS {
            Either::Left(Box::new(trust.connect(origin.host(), tcp).await?))
        } else {
            Either::Right(tcp)
        };
        let (sender, connection) = http2::Builder::new(TokioExecutor::new())
            .timer(TokioTimer::new())
            .keep_alive_interval(PING_EVERY)
            .keep_alive_timeout(PING_TIMEOUT)
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .handshake(TokioIo::new(stream))
            .await?;
        tokio::spawn(connection);
        Ok(Self(Arc::new(Connection { address, origin: origin.clone(), sender })))
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.0.address
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) async fn send(self, mut request: Request) -> Result<http::Response<Incoming>, Failure> {
        let mut uri = std::mem::take(request.uri_mut()).into_parts();
        uri.scheme = Some(self.0.origin.scheme.clone());
        uri.authority = Some(self.0.origin.authority.clone());
        *request.uri_mut() = Uri::from_parts(uri)?;
        Ok(self.0.sender.clone().send_request(request).await?)
    }
}
