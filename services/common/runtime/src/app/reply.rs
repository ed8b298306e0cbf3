//! Wraps a reply so that it always ends in a documented status, and the call counts as open until then.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use futures_util::FutureExt;
use http::HeaderMap;
use http_body::{Body as HttpBody, Frame};
use tokio_util::sync::{CancellationToken, WaitForCancellationFutureOwned};
use tonic::{Code, Status, body::Body};

use super::admission::Ticket;
use crate::{Response, refusal, status, telemetry::Observation};

pub(super) fn observe(
    response: Response,
    observation: Observation,
    ticket: Ticket,
    stop: Option<CancellationToken>,
) -> Response {
    // A status among the headers means that no body follows.
    if let Some(status) = Status::from_header_map(response.headers()) {
        let status = if status.details().is_empty() { status::restate(&status) } else { status };
        observation.end(status.code());
        return status.into_http();
    }
    let stop = stop.map(|stop| Box::pin(stop.cancelled_owned()));
    response.map(|body| Body::new(Reply { body, observation: Some(observation), stop, _ticket: ticket }))
}

struct Reply {
    body: Body,
    /// Taken when the trailers are sent.
    observation: Option<Observation>,
    stop: Option<Pin<Box<WaitForCancellationFutureOwned>>>,
    _ticket: Ticket,
}

impl Reply {
    fn poll_inner(&mut self, cx: &mut Context<'_>) -> Poll<Result<Frame<Bytes>, Status>> {
        match Pin::new(&mut self.body).poll_frame(cx) {
            Poll::Ready(Some(frame)) => Poll::Ready(frame),
            Poll::Ready(None) => {
                Poll::Ready(Err(refusal(Code::Unavailable, "SERVICE_UNAVAILABLE", "the reply was cut short; retry")))
            }
            Poll::Pending => match &mut self.stop {
                Some(stop) => stop.poll_unpin(cx).map(|()| Err(status::shutting_down())),
                None => Poll::Pending,
            },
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
        let frame = ready!(self.poll_inner(cx)).unwrap_or_else(|status| {
            let mut trailers = HeaderMap::new();
            status.add_header(&mut trailers).ok();
            Frame::trailers(trailers)
        });
        if let Some(trailers) = frame.trailers_ref()
            && let Some(observation) = self.observation.take()
        {
            let code = trailers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes()));
            observation.end(code.unwrap_or(Code::Unknown));
        }
        Poll::Ready(Some(Ok(frame)))
    }
}
