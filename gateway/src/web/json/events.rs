//! A stream of replies as server-sent events.

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{Event, KeepAlive},
};
use boliche_runtime::ReplyStream;
use bytes::Bytes;
use tonic::Status;

use crate::web::{
    bridge::{Call, Form},
    error::status_json,
};

/// A stream that fails ends in an `error` event. One that is over says `end`, or EventSource would open it again.
pub(super) fn respond(replies: ReplyStream<Bytes>, call: Call) -> Response {
    let data = |_, json: &[u8]| Event::default().data(str::from_utf8(json).unwrap_or_default());
    let end = |failure: Option<&Status>| match failure {
        Some(status) => Event::default().event("error").data(status_json(status)),
        None => Event::default().event("end").data("{}"),
    };
    Sse::new(call.write_each(replies, Form::JSON, data, end)).keep_alive(KeepAlive::default()).into_response()
}
