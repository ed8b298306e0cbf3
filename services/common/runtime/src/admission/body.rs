//! The bodies of a request and its reply, which tell admission what they hold and when they wait for the caller.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use futures_util::FutureExt;
use http_body::{Body as HttpBody, Frame, SizeHint};
use hyper::body::Incoming;
use tokio::sync::oneshot;
use tonic::{Status, body::Body};

use super::{Connection, Ticket};
use crate::status;

/// A reply goes out in pieces of this size, and ends if one has not left within the time, unless it is a watch.
const PIECE_BYTES: usize = 16 << 10;
const UNREAD_TIMEOUT: Duration = Duration::from_secs(15);

/// This much may be left to hyper unchecked, so that small replies and their trailers share packets. A watch leaves less,
/// since what waits there is an old state.
const UNCHECKED_BYTES: usize = 4 << 10;
const UNCHECKED_WATCH_BYTES: usize = 1 << 10;

/// h2 gathers shorter frames in its buffer, and makes a system call for each longer one.
const UNCHECKED_PIECE_BYTES: usize = 1_000;

type Next = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// A request's body. It counts as the bytes that have come, whatever length it announced.
pub(crate) struct Upload {
    body: Incoming,
    ticket: Ticket,
    received: usize,
}

impl Upload {
    pub(crate) fn new(body: Incoming, ticket: Ticket) -> Self {
        Self { body, ticket, received: 0 }
    }
}

impl HttpBody for Upload {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Next {
        if self.ticket.is_cut() {
            return Poll::Ready(Some(Err(status::gave_way())));
        }
        let frame = Pin::new(&mut self.body).poll_frame(cx);
        match (self.ticket.cutoff(), &frame) {
            (Some(cutoff), Poll::Pending) => cutoff.wait_for_caller(None),
            (_, Poll::Ready(Some(Ok(frame)))) if frame.is_data() => {}
            (Some(cutoff), Poll::Ready(_)) => cutoff.stop_waiting(),
            (None, _) => {}
        }
        let frame = ready!(frame).transpose().map_err(|_| status::malformed("it ends early"))?;
        if let Some(data) = frame.as_ref().and_then(Frame::data_ref) {
            self.received = self.received.saturating_add(data.len());
            self.ticket.hold_request(self.received)?;
        }
        Poll::Ready(frame.map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// A reply's body. It takes the next frame only when the last has gone to the socket, so a slow reader of a watch gets
/// the latest state and not a backlog, and a reply counts against its caller for as long as it is in memory.
pub(crate) struct Download {
    body: Body,
    ticket: Ticket,
    /// What is left of the last frame.
    rest: Bytes,
    /// The size of the frames since the last that was known to be written.
    unchecked: usize,
    /// Completes when hyper has let go of the last piece.
    written: Option<oneshot::Receiver<()>>,
}

/// Bytes, and something that is dropped with them.
struct Piece<T>(Bytes, T);

impl<T> AsRef<[u8]> for Piece<T> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Download {
    pub(crate) fn new(body: Body, ticket: Ticket) -> Self {
        let this = Self { body, ticket, rest: Bytes::new(), unchecked: 0, written: None };
        this.stop_waiting();
        // On HTTP/1 the body is not even polled while earlier replies are unread.
        this.wait_for_reader();
        this
    }

    fn wait_for_reader(&self) {
        if let Some(cutoff) = self.ticket.cutoff() {
            cutoff.wait_for_caller((!self.ticket.is_watch()).then_some(UNREAD_TIMEOUT));
        }
    }

    fn stop_waiting(&self) {
        self.ticket.cutoff().inspect(|cutoff| cutoff.stop_waiting());
    }

    fn next_piece(&mut self) -> Bytes {
        self.wait_for_reader();
        if (self.unchecked <= UNCHECKED_WATCH_BYTES || self.unchecked <= UNCHECKED_BYTES && !self.ticket.is_watch())
            && let Some(count) = self.ticket.connection().and_then(Connection::leave_unchecked)
        {
            let bytes = self.rest.split_to(self.rest.len().min(UNCHECKED_PIECE_BYTES));
            // Copied, since a slice would keep all of its buffer in memory.
            return Bytes::from_owner(Piece(Bytes::copy_from_slice(&bytes), count));
        }
        let bytes = self.rest.split_to(self.rest.len().min(PIECE_BYTES));
        if self.rest.is_empty() {
            self.unchecked = 0;
        }
        let (sender, written) = oneshot::channel();
        self.written = Some(written);
        Bytes::from_owner(Piece(bytes, sender))
    }
}

impl HttpBody for Download {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Next {
        if let Some(written) = &mut self.written {
            ready!(written.poll_unpin(cx)).ok();
            self.written = None;
        }
        if self.rest.is_empty() {
            // An empty slice would keep the whole of a large frame alive.
            self.rest = Bytes::new();
            self.stop_waiting();
            let frame = Pin::new(&mut self.body).poll_frame(cx);
            if frame.is_pending() && self.ticket.is_watch() {
                // It is the caller who keeps a quiet watch open, so one with a large request can be made to give way.
                self.wait_for_reader();
            }
            match ready!(frame).transpose()?.map(Frame::into_data) {
                Some(Ok(data)) => (self.unchecked, self.rest) = (self.unchecked + data.len(), data),
                Some(Err(trailers)) => return Poll::Ready(Some(Ok(trailers))),
                None => return Poll::Ready(None),
            }
        }
        Poll::Ready(Some(Ok(Frame::data(self.next_piece()))))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty() && self.written.is_none() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint() + SizeHint::with_exact(self.rest.len() as u64)
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        self.stop_waiting();
    }
}
