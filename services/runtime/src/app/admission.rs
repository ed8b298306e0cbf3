//! Bounds on the work in flight. What does not fit is refused at once, so nothing queues and memory stays flat.

use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use http_body_util::{BodyExt, Full};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::{Code, Status, body::Body};

use super::Shape;
use crate::{MAX_MESSAGE_BYTES, Request, refusal, status};

const MAX_CALLS: usize = 2_048;
const MAX_WATCHES: usize = 10_000;
const MAX_HOUSEKEEPING: usize = 1_024;
const MAX_BYTES_IN_FLIGHT: usize = 64 << 20;

/// Requests up to this size are bounded by their number alone, so that large ones never crowd out a ball.
const SMALL_REQUEST: usize = 4 << 10;

/// A compression flag and a length.
const FRAME_HEADER: usize = 5;

pub(super) struct Admission {
    calls: Arc<Semaphore>,
    watches: Arc<Semaphore>,
    housekeeping: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
}

/// A call's share of the bounds, given back when its reply has been sent.
pub(super) struct Ticket {
    _place: OwnedSemaphorePermit,
    _bytes: Option<OwnedSemaphorePermit>,
}

impl Admission {
    pub(super) fn new() -> Self {
        let [calls, watches, housekeeping, bytes] = [MAX_CALLS, MAX_WATCHES, MAX_HOUSEKEEPING, MAX_BYTES_IN_FLIGHT]
            .map(|bound| Arc::new(Semaphore::new(bound)));
        Self { calls, watches, housekeeping, bytes }
    }

    /// Finds room for a call, and reads its message, so that a slow sender holds up nothing behind this server.
    pub(super) async fn admit(&self, shape: Shape, request: Request) -> Result<(Request, Ticket), Status> {
        let place = match shape {
            Shape::Unary => take(&self.calls, 1, "2,048 calls")?,
            Shape::Watch => take(&self.watches, 1, "10,000 watches")?,
            Shape::Housekeeping => {
                let place = take(&self.housekeeping, 1, "1,024 health and reflection streams")?;
                return Ok((request, Ticket { _place: place, _bytes: None }));
            }
        };
        let (head, body) = request.into_parts();
        let (message, bytes) = self.read(body).await?;
        Ok((Request::from_parts(head, Body::new(Full::new(message))), Ticket { _place: place, _bytes: bytes }))
    }

    async fn read(&self, mut body: Body) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Status> {
        let mut buffer = BytesMut::new();
        let (compressed, length) = loop {
            if let Some(&[flag, length @ ..]) = buffer.first_chunk::<FRAME_HEADER>() {
                break (flag != 0, u32::from_be_bytes(length) as usize);
            }
            read_more(&mut body, &mut buffer).await?;
        };
        if length > MAX_MESSAGE_BYTES {
            return Err(status::too_large());
        }
        // Deflate packs at most about 1,000 bytes into one.
        let weight = if compressed { length.saturating_mul(1024).min(MAX_MESSAGE_BYTES) } else { length };
        let bytes = (weight > SMALL_REQUEST).then(|| take(&self.bytes, weight, "64 MiB of requests")).transpose()?;
        while buffer.len() < FRAME_HEADER + length {
            read_more(&mut body, &mut buffer).await?;
        }
        // Left unread, the request's end would have to be answered with a reset.
        if buffer.len() > FRAME_HEADER + length || read_more(&mut body, &mut buffer).await.is_ok() {
            return Err(status::malformed("more follows the message"));
        }
        Ok((buffer.freeze(), bytes))
    }
}

async fn read_more(body: &mut Body, buffer: &mut BytesMut) -> Result<(), Status> {
    while let Some(Ok(frame)) = body.frame().await {
        if let Some(data) = frame.data_ref().filter(|data| !data.is_empty()) {
            buffer.extend_from_slice(data);
            return Ok(());
        }
    }
    Err(status::malformed("it ends early"))
}

fn take(bound: &Arc<Semaphore>, count: usize, limit: &str) -> Result<OwnedSemaphorePermit, Status> {
    bound.clone().try_acquire_many_owned(u32::try_from(count).unwrap_or(u32::MAX)).map_err(|_| {
        refusal(
            Code::Unavailable,
            "OVERLOADED",
            format!("the server is at its limit of {limit} at once; retry shortly"),
        )
    })
}
