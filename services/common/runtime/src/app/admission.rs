//! Bounds on the work in flight. What does not fit is refused at once, so nothing queues and memory stays flat.

use std::sync::Arc;

use http::{HeaderName, header::CONTENT_LENGTH};
use http_body_util::Full;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::{Status, body::Body};

use super::{Route, Shape, message::Incoming};
use crate::{Request, overloaded};

const MAX_CALLS: usize = 2_048;
const MAX_WATCHES: usize = 10_000;
const MAX_HOUSEKEEPING: usize = 1_024;
const MAX_BYTES_IN_FLIGHT: usize = 64 << 20;

/// Requests up to this size are bounded by their number alone, so that large ones never crowd out a ball.
const SMALL_REQUEST: usize = 4 << 10;

const ENCODING: HeaderName = HeaderName::from_static("grpc-encoding");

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
    pub(super) async fn admit(&self, route: &Route, request: Request) -> Result<(Request, Ticket), Status> {
        let place = match route.shape {
            Shape::Unary => take(&self.calls, 1, "2,048 calls")?,
            Shape::Watch => take(&self.watches, 1, "10,000 watches")?,
            Shape::Housekeeping => {
                let place = take(&self.housekeeping, 1, "1,024 health and reflection streams")?;
                return Ok((request, Ticket { _place: place, _bytes: None }));
            }
        };
        let (mut head, body) = request.into_parts();
        let message = Incoming::begin(body).await?;
        let weight = message.weight();
        let bytes = (weight > SMALL_REQUEST).then(|| take(&self.bytes, weight, "64 MiB of requests")).transpose()?;
        let body = Body::new(Full::new(message.finish(&route.input).await?));
        head.headers.remove(ENCODING);
        head.headers.remove(CONTENT_LENGTH);
        Ok((Request::from_parts(head, body), Ticket { _place: place, _bytes: bytes }))
    }
}

fn take(bound: &Arc<Semaphore>, count: usize, limit: &str) -> Result<OwnedSemaphorePermit, Status> {
    bound.clone().try_acquire_many_owned(u32::try_from(count).unwrap_or(u32::MAX)).map_err(|_| overloaded(limit))
}
