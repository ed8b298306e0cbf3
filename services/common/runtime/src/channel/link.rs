//! One HTTP/2 connection to one replica. It uses h2 directly, since hyper's client spawns a task for every call.

use std::{
    error::Error,
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use h2::{Ping, PingPong, RecvStream, client::SendRequest};
use http::{Uri, Version, uri::Scheme};
use http_body::{Body, Frame};
use http_body_util::BodyExt;
use tokio::{
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_util::either::Either;

use super::address::Origin;
use crate::{Request, TlsTrust, socket::Socket};

/// A replica that is paused or cut off is dropped within the sum of these.
const PING_EVERY: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(3);

/// Every stream can fill its own window without using up the connection's, so a slow watcher stalls nobody else.
const STREAM_WINDOW: u32 = 64 << 10;
const CONNECTION_WINDOW: u32 = (1 << 31) - 1;

pub(super) type Failure = Box<dyn Error + Send + Sync>;

#[derive(Clone)]
pub(super) struct Link(Arc<Connection>);

struct Connection {
    address: SocketAddr,
    origin: Origin,
    sender: SendRequest<Bytes>,
}

impl Link {
    pub(super) async fn open(origin: &Origin, address: SocketAddr, trust: &TlsTrust) -> Result<Self, Failure> {
        let tcp = TcpStream::connect(address).await?;
        tcp.set_nodelay(true)?;
        let stream = if origin.scheme == Scheme::HTTPS {
            Either::Left(Box::new(trust.connect(origin.host(), tcp).await?))
        } else {
            Either::Right(tcp)
        };
        let (sender, mut connection) = h2::client::Builder::new()
            .enable_push(false)
            .initial_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            // Late replies to cancelled calls add up over a long life, and must not end it.
            .max_local_error_reset_streams(None)
            .handshake(Socket::new(stream))
            .await?;
        let pings = connection.ping_pong().ok_or("it cannot be pinged")?;
        tokio::spawn(async {
            tokio::select! { biased; _ = connection => {}, () = until_silent(pings) => {} }
        });
        Ok(Self(Arc::new(Connection { address, origin: origin.clone(), sender })))
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.0.address
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// No method takes a stream of requests, so each is sent whole.
    pub(super) async fn send(self, request: Request) -> Result<http::Response<Replies>, Failure> {
        let (mut head, body) = request.into_parts();
        let message = body.collect().await?.to_bytes();
        let mut uri = head.uri.into_parts();
        (uri.scheme, uri.authority) = (Some(self.0.origin.scheme.clone()), Some(self.0.origin.authority.clone()));
        (head.uri, head.version) = (Uri::from_parts(uri)?, Version::HTTP_2);
        let (response, mut stream) = self.0.sender.clone().send_request(http::Request::from_parts(head, ()), false)?;
        stream.send_data(message, true)?;
        Ok(response.await?.map(Replies))
    }
}

async fn until_silent(mut pings: PingPong) {
    while let Ok(Ok(_)) = timeout(PING_TIMEOUT, pings.ping(Ping::opaque())).await {
        sleep(PING_EVERY).await;
    }
}

/// The body of a response. The replica may send more only as this is read.
pub(super) struct Replies(RecvStream);

impl Body for Replies {
    type Data = Bytes;
    type Error = h2::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, h2::Error>>> {
        if let Some(data) = ready!(self.0.poll_data(cx)).transpose()? {
            self.0.flow_control().release_capacity(data.len())?;
            return Poll::Ready(Some(Ok(Frame::data(data))));
        }
        Poll::Ready(ready!(self.0.poll_trailers(cx))?.map(|trailers| Ok(Frame::trailers(trailers))))
    }
}
