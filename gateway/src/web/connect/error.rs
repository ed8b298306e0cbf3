//! Connect's own form of an error.

use axum::{body::Body, extract::Request, middleware::Next, response::Response};
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use boliche_runtime::{descriptors, encoded_to_json};
use bytes::Bytes;
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE},
};
use prost::Message;
use prost_types::Any;
use serde_json::{Value, json};
use tonic::{Code, Status};

use super::{
    STREAM,
    envelope::{self, END_OF_STREAM},
    is_spoken_in,
};
use crate::web::{content_type, error::code_name};

/// Rewrites each [`Refusal`](crate::web::Refusal) of a Connect request. It lies outside the guards, so that theirs are
/// rewritten too.
pub(in crate::web) async fn reword(request: Request, next: Next) -> Response {
    let asked_in = is_spoken_in(request.headers()).then(|| content_type(request.headers()));
    let mut response = next.run(request).await;
    let Some((asked_in, status)) = asked_in.zip(response.extensions_mut().remove::<Status>()) else { return response };
    let (mut head, _) = response.into_parts();
    head.headers.remove(CONTENT_ENCODING);
    head.headers.remove(CONTENT_LENGTH);

    let is_call = ![StatusCode::METHOD_NOT_ALLOWED, StatusCode::UNSUPPORTED_MEDIA_TYPE].contains(&head.status);
    if is_call && asked_in.starts_with(STREAM) {
        head.status = StatusCode::OK;
        if let Ok(content_type) = HeaderValue::try_from(asked_in) {
            head.headers.insert(CONTENT_TYPE, content_type);
        }
        return Response::from_parts(head, end_of_stream(Some(&status)).into());
    }
    // For every other code that a server gives, plain JSON has the same HTTP status.
    head.status = match status.code() {
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Cancelled => StatusCode::from_u16(499).unwrap_or(head.status),
        _ => head.status,
    };
    Response::from_parts(head, Body::from(error(&status).to_string()))
}

pub(super) fn end_of_stream(failure: Option<&Status>) -> Bytes {
    let end = failure.map_or_else(|| json!({}), |status| json!({ "error": error(status) }));
    envelope::wrap(END_OF_STREAM, end.to_string().as_bytes())
}

fn error(status: &Status) -> Value {
    // Connect spells this one in its own way.
    let code =
        if status.code() == Code::Cancelled { "canceled".into() } else { code_name(status.code()).to_lowercase() };
    let details = tonic_types::Status::decode(status.details()).unwrap_or_default().details;
    json!({ "code": code, "message": status.message(), "details": Vec::from_iter(details.iter().map(detail)) })
}

/// Clients decode `value`, and `debug` is for whoever reads the JSON.
fn detail(Any { type_url, value }: &Any) -> Value {
    let name = type_url.rsplit('/').next().unwrap_or_default();
    let text = descriptors().get_message_by_name(name).and_then(|kind| encoded_to_json(&kind, value).ok());
    let debug = text.and_then(|text| serde_json::from_str::<Value>(&text).ok());
    json!({ "type": name, "value": BASE64_STANDARD_NO_PAD.encode(value), "debug": debug })
}
