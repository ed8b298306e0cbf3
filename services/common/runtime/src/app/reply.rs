//! Wraps a reply so that it always ends in a documented status, and the call counts as open until then.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use futures_util::{
    FutureExt,
    future::{BoxFuture, OptionFuture},
};
use http_body::{Body as HttpBody, Frame};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status, body::Body};

use crate::{Response, Ticket, status, telemetry::Observation};

/// What ends a stream from outside: the server's stop, the revoking of its caller's key, and its caller's deadline.
pub(super) struct Ends {
    revoked: Option<CancellationToken>,
    first: BoxFuture<'static, Status>,
}

impl Ends {
    pub(super) fn new(
        stopping: CancellationToken,
        revoked: Option<CancellationToken>,
        deadline: Option<Instant>,
    ) -> Self {
        let revoking = OptionFuture::from(revoked.clone().map(CancellationToken::cancelled_owned));
        let first = Box::pin(async move {
            tokio::select! {
                () = stopping.cancelled() => status::shutting_down(),
                Some(()) = revoking => status::revoked(),
                Some(()) = OptionFuture::from(deadline.map(sleep_until)) => status::deadline_exceeded(),
            }
        });
        Self { revoked, first }
    }

    fn is_revoked(&self) -> bool {
        self.revoked.as_ref().is_some_and(CancellationToken::is_cancelled)
    }
}

pub(super) fn observe(response: Response, observation: Observation, ticket: Ticket, ends: Option<Ends>) -> Response {
    // A status among the headers means that no body follows.
    if let Some(status) = Status::from_header_map(response.headers()) {
        let status = if status.details().is_empty() { status::restate(&status) } else { status };
        observation.end(status.code());
        return status.into_http();
    }
    response.map(|body| Body::new(Reply { body, observation: Some(observation), ends, ticket }))
}

struct Reply {
    body: Body,
    /// Taken when the trailers are sent.
    observation: Option<Observation>,
    ends: Option<Ends>,
    ticket: Ticket,
}

impl Reply {
    fn poll_inner(&mut self, cx: &mut Context<'_>) -> Poll<Result<Frame<Bytes>, Status>> {
        // This is polled only once the frame before has been sent.
        self.ticket.hold_reply(0)?;
        // A stream that always has more to send would otherwise never notice.
        if self.ends.as_ref().is_some_and(Ends::is_revoked) {
            return Poll::Ready(Err(status::revoked()));
        }
        match Pin::new(&mut self.body).poll_frame(cx) {
            Poll::Ready(Some(frame)) => {
                let frame = frame?;
                self.ticket.hold_reply(frame.data_ref().map_or(0, Bytes::len))?;
                Poll::Ready(Ok(frame))
            }
            Poll::Ready(None) => Poll::Ready(Err(status::cut_short())),
            Poll::Pending if self.ticket.is_cut() => Poll::Ready(Err(status::gave_way())),
            Poll::Pending => self.ends.as_mut().map_or(Poll::Pending, |ends| ends.first.poll_unpin(cx).map(Err)),
        }
    }
}

impl HttpBody for Reply {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        if self.observation.is_none() {
            return Poll::Ready(None);
        }
        let frame = ready!(self.poll_inner(cx)).unwrap_or_else(|status| Frame::trailers(status::trailers(&status)));
        if let Some(trailers) = frame.trailers_ref()
            && let Some(observation) = self.observation.take()
        {
            let code = trailers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes()));
            observation.end(code.unwrap_or(Code::Unknown));
        }
        Poll::Ready(Some(Ok(frame)))
    }
}
