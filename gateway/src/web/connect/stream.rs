//! A streaming call. Its HTTP status is always 200, and its last message says how it ended.

use std::pin::pin;

use axum::{body::Body, extract::Request, response::Response};
use futures_util::{Stream, StreamExt, TryStreamExt};
use http::{HeaderMap, HeaderValue};
use tonic::Status;

use super::{
    decode,
    envelope::{self, COMPRESSED},
    error, is_gzip,
};
use crate::web::bridge::{Call, Form};

const ENCODING: &str = "connect-content-encoding";

pub(super) async fn answer(call: Call, json: bool, request: Request) -> Result<Response, Status> {
    let (sends_gzip, gzip) = (is_gzip(request.headers().get(ENCODING))?, accepts_gzip(request.headers()));
    let requests = envelope::unwrap_all(request.into_body());
    let ask = move |call: Call, (flags, message)| async move {
        if flags == COMPRESSED && !sends_gzip {
            return Err(envelope::malformed("it is compressed, but connect-content-encoding does not say gzip"));
        }
        call.replies(decode(&call, json, flags == COMPRESSED, message).await?).await
    };
    let replies = if call.method.is_client_streaming() {
        // Only reflection is, and it answers each question by itself, so each can be a call of its own.
        call.ticket.watch(1)?;
        let call = call.clone();
        requests.and_then(move |request| ask(call.clone(), request)).try_flatten().boxed()
    } else {
        let request = only(requests).await?;
        call.ticket.watch(1)?;
        ask(call.clone(), request).await?
    };
    let wrap = |form: Form, reply: &[u8]| envelope::wrap(if form.gzip { COMPRESSED } else { 0 }, reply);
    let envelopes = call.write_each(replies, Form { json, gzip }, wrap, error::end_of_stream);
    let mut response = Response::new(Body::from_stream(envelopes));
    if gzip {
        response.headers_mut().insert(ENCODING, HeaderValue::from_static("gzip"));
    }
    Ok(response)
}

async fn only<T>(requests: impl Stream<Item = Result<T, Status>>) -> Result<T, Status> {
    let mut requests = pin!(requests);
    let first = requests.try_next().await?.ok_or_else(|| envelope::malformed("it is empty"))?;
    requests.try_next().await?.map_or(Ok(first), |_| Err(envelope::malformed("a second one follows")))
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all("connect-accept-encoding").iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|name| name.trim().eq_ignore_ascii_case("gzip"))
}
