//! One HTTP/2 connection. It uses h2 directly, since hyper's client spawns a task for every call.

use std::{
    error::Error,
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use bytes::Bytes;
use h2::{Ping, PingPong, Reason, RecvStream, client::SendRequest};
use http::{Request, Response, uri::Scheme};
use http_body::{Body, Frame};
use tokio::{
    net::TcpStream,
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{sleep, timeout},
};
use tokio_util::either::Either;

use super::address::Origin;
use crate::{
    TlsTrust,
    socket::{Socket, after_others},
};

/// A replica that is paused or cut off is dropped within the sum of these.
const PING_EVERY: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(3);

/// Every stream can fill its own window without using up the connection's, so a slow watcher stalls nobody else.
const STREAM_WINDOW: u32 = 64 << 10;
const CONNECTION_WINDOW: u32 = (1 << 31) - 1;

pub(super) type Failure = Box<dyn Error + Send + Sync>;

/// Once dropped, it closes when its last stream ends.
pub(super) struct Connection {
    sender: SendRequest<Bytes>,
    /// The streams that the peer allows at once. h2 would queue any more, and behind watches that is for ever.
    streams: Arc<Semaphore>,
}

/// The room for one call on a connection.
pub(super) struct Slot {
    sender: SendRequest<Bytes>,
    permit: OwnedSemaphorePermit,
}

pub(super) enum SendError {
    /// The peer has certainly not acted on the call.
    Unprocessed,
    Failed(h2::Error),
}

impl Connection {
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
        let mut pings = connection.ping_pong().ok_or("it cannot be pinged")?;
        // The peer's settings come before its first pong.
        let greeted = tokio::select! {
            pong = pings.ping(Ping::opaque()) => pong.is_ok(),
            _ = &mut connection => false,
        };
        if !greeted {
            return Err("no gRPC health service answers: it hung up, or does not speak HTTP/2".into());
        }
        let streams = Arc::new(Semaphore::new(sender.current_max_send_streams().min(Semaphore::MAX_PERMITS)));
        tokio::spawn(async {
            tokio::select! { biased; _ = after_others(connection) => {}, () = until_silent(pings) => {} }
        });
        Ok(Self { sender, streams })
    }

    pub(super) fn reserve(&self) -> Option<Slot> {
        let permit = self.streams.clone().try_acquire_owned().ok()?;
        Some(Slot { sender: self.sender.clone(), permit })
    }

    pub(super) fn takes_calls(&mut self) -> bool {
        takes_calls(&mut self.sender)
    }
}

/// False after a GOAWAY, after the connection is lost, and once its stream ids are used up.
fn takes_calls(sender: &mut SendRequest<Bytes>) -> bool {
    !matches!(sender.poll_ready(&mut Context::from_waker(Waker::noop())), Poll::Ready(Err(_)))
}

impl Slot {
    pub(super) async fn send(mut self, head: Request<()>, message: Bytes) -> Result<Response<Replies>, SendError> {
        let (response, mut stream) = match self.sender.send_request(head, false) {
            Ok(opened) => opened,
            Err(error) if takes_calls(&mut self.sender) => return Err(SendError::Failed(error)),
            Err(_) => return Err(SendError::Unprocessed),
        };
        // This fails only if the stream has ended already, and then the response says why.
        stream.send_data(message, true).ok();
        match response.await {
            Ok(response) => Ok(response.map(|stream| Replies { stream, _permit: self.permit })),
            // h2 gives the peer's GOAWAY only to the streams above its last stream id.
            Err(error)
                if error.is_remote() && (error.is_go_away() || error.reason() == Some(Reason::REFUSED_STREAM)) =>
            {
                Err(SendError::Unprocessed)
            }
            Err(error) => Err(SendError::Failed(error)),
        }
    }
}

async fn until_silent(mut pings: PingPong) {
    loop {
        sleep(PING_EVERY).await;
        let Ok(Ok(_)) = timeout(PING_TIMEOUT, pings.ping(Ping::opaque())).await else { return };
    }
}

/// The body of a response. The replica may send more only as this is read.
pub(super) struct Replies {
    stream: RecvStream,
    _permit: OwnedSemaphorePermit,
}

impl Body for Replies {
    type Data = Bytes;
    type Error = h2::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, h2::Error>>> {
        if let Some(data) = ready!(self.stream.poll_data(cx)).transpose()? {
            self.stream.flow_control().release_capacity(data.len())?;
            return Poll::Ready(Some(Ok(Frame::data(data))));
        }
        Poll::Ready(ready!(self.stream.poll_trailers(cx))?.map(|trailers| Ok(Frame::trailers(trailers))))
    }
}
