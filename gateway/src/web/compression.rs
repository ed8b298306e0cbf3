//! Compresses pages, JSON and events for a client that accepts gzip.

use std::{convert::Infallible, future::ready};

use axum::{
    Extension,
    body::{Body, to_bytes},
    extract::Request,
    middleware::Next,
    response::Response,
};
use boliche_runtime::{Caller, Ticket, gzip, heavy, shutting_down};
use http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tower::{ServiceExt, service_fn};
use tower_http::compression::{
    Compression, CompressionLevel, Predicate,
    predicate::{NotForContentType, SizeAbove},
};

use super::{Refusal, connect, guard::whole_size};

/// A compressor holds about 300 KiB for as long as its stream lasts. Further streams go uncompressed.
static STREAMS: Semaphore = Semaphore::const_new(128);

const LEVEL: CompressionLevel = CompressionLevel::Precise(gzip::LEVEL as i32);

/// Gzip gets through this many bytes in the time that other work takes for one.
const SPEED: usize = 8;

pub(super) async fn compress(
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (ticket, mut wishes) = (Ticket::of(request.extensions()), http::Request::new(()));
    let accepted = request.headers().get_all(ACCEPT_ENCODING).iter().map(|value| (ACCEPT_ENCODING, value.clone()));
    wishes.headers_mut().extend(accepted);
    let response = next.run(request).await;
    if wishes.headers().is_empty() {
        return Ok(response);
    }
    if let Some(size) = whole_size(&response) {
        ticket.hold_reply(size)?;
        // Done before it is sent, since a compressor that waited for a slow reader would hold the whole original.
        let whole = async {
            let (head, body) = gzip(wishes, response).await.into_parts();
            to_bytes(body, usize::MAX).await.map(|body| Response::from_parts(head, body.into()))
        };
        return Ok(heavy::start(&caller, size / SPEED, whole).await?.map_err(|_| shutting_down())?);
    }
    let no_transform = |response: &Response| {
        let rules = response.headers().get(CACHE_CONTROL).and_then(|rules| rules.to_str().ok());
        rules.is_some_and(|rules| rules.contains("no-transform"))
    };
    match STREAMS.try_acquire() {
        Ok(place) if !no_transform(&response) => {
            let response = gzip(wishes, response).await;
            let place = response.headers().contains_key(CONTENT_ENCODING).then_some(place);
            Ok(response.map(|body| Body::new(body.map_err(move |error| (error, &place).0))))
        }
        _ => Ok(response),
    }
}

/// The layer flushes whenever the body pauses, and so after each event.
async fn gzip(wishes: http::Request<()>, response: Response) -> Response {
    let (status, mut response) = (response.status(), Some(response));
    let answer = service_fn(move |_| ready(Ok::<_, Infallible>(response.take().unwrap_or_default())));
    let worthwhile = SizeAbove::new(256)
        .and(NotForContentType::const_new("application/grpc"))
        .and(NotForContentType::const_new(connect::STREAM))
        .and(NotForContentType::const_new("font/"));
    let Ok(mut response) = Compression::new(answer).quality(LEVEL).compress_when(worthwhile).oneshot(wishes).await;
    // The layer says 406 if it has no encoding that the client accepts, but by now a change has been made.
    *response.status_mut() = status;
    response.map(Body::new)
}
