//! The Connect protocol, in protobuf and JSON.

mod envelope;
mod error;
mod stream;

use axum::{
    extract::Request,
    response::{IntoResponse, Response},
};
use boliche_runtime::{gzip, heavy, refusal, unsupported_encoding};
use bytes::Bytes;
use http::{
    HeaderMap, HeaderValue, Method,
    header::{CONTENT_ENCODING, CONTENT_TYPE},
};
use prost::Message;
use tonic::{Code, Status};

pub(super) use self::error::reword;
use super::{
    Refusal,
    bridge::{Call, Form},
    content_type, json,
};

/// What the content types of streams begin with.
pub(super) const STREAM: &str = "application/connect+";

const VERSION: &str = "connect-protocol-version";

/// Only the version tells a unary call in JSON from the gateway's plain JSON.
pub(super) fn is_spoken_in(headers: &HeaderMap) -> bool {
    let content_type = content_type(headers);
    headers.contains_key(VERSION) || content_type == "application/proto" || content_type.starts_with(STREAM)
}

/// Another site's page can send none of these content types unasked.
pub(super) async fn answer(mut call: Call, request: Request) -> Result<Response, Refusal> {
    if request.method() != Method::POST {
        return Err(Refusal::wrong_method("POST", "Connect uses POST here"));
    }
    let (headers, is_stream) = (request.headers(), call.method.is_server_streaming());
    let (content_type, family) = (content_type(headers), if is_stream { STREAM } else { "application/" });
    let json = match content_type.strip_prefix(family) {
        Some("json") => true,
        Some("proto") => false,
        _ => return Err(Refusal::wrong_type(&format!("this method takes {family}proto or {family}json"))),
    };
    if headers.get(VERSION).is_some_and(|version| version != "1") {
        return Err(unsupported("connect-protocol-version must be 1").into());
    }
    if let Some(millis) = headers.get("connect-timeout-ms") {
        let timeout = grpc_timeout(millis).ok_or_else(|| unsupported("connect-timeout-ms must be 1 to 10 digits"))?;
        call.headers.insert("grpc-timeout", timeout);
    }
    let response = if is_stream { stream::answer(call, json, request).await } else { unary(call, json, request).await };
    Ok(([(CONTENT_TYPE, content_type)], response?).into_response())
}

/// The reply is compressed like any other of HTTP.
async fn unary(call: Call, json: bool, request: Request) -> Result<Response, Status> {
    let is_packed = is_gzip(request.headers().get(CONTENT_ENCODING))?;
    let message = decode(&call, json, is_packed, json::whole_body(request.into_body()).await?).await?;
    Ok(call.reply(message, Form { json, gzip: false }).await?.into_response())
}

/// A request's message as plain protobuf. An empty one is never compressed, whatever the headers say.
async fn decode(call: &Call, json: bool, is_packed: bool, mut message: Bytes) -> Result<Bytes, Status> {
    if is_packed && !message.is_empty() {
        message = gzip::unpack(message, &call.caller, &call.ticket).await?.into();
    }
    if !json {
        return Ok(message);
    }
    let kind = call.method.input();
    heavy::run(&call.caller, message.len(), move || Ok(json::parse(kind, &message)?.encode_to_vec().into())).await
}

fn is_gzip(encoding: Option<&HeaderValue>) -> Result<bool, Status> {
    match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"" | b"identity") => Ok(false),
        Some(b"gzip") => Ok(true),
        Some(_) => Err(unsupported_encoding()),
    }
}

/// gRPC has room for eight digits, so a longer time goes in seconds.
fn grpc_timeout(millis: &HeaderValue) -> Option<HeaderValue> {
    let digits = millis.to_str().ok().filter(|text| text.len() <= 10 && text.bytes().all(|it| it.is_ascii_digit()))?;
    let millis: u64 = digits.parse().ok()?;
    if millis < 100_000_000 { format!("{millis}m") } else { format!("{}S", millis / 1000) }.try_into().ok()
}

fn unsupported(advice: &str) -> Status {
    refusal(Code::InvalidArgument, "UNSUPPORTED_REQUEST", advice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_has_up_to_ten_digits() {
        let read = |millis| grpc_timeout(&HeaderValue::from_static(millis));
        assert_eq!(read("99999999").unwrap(), "99999999m");
        assert_eq!(read("9999999999").unwrap(), "9999999S");
        for millis in ["", "+1", "-1", "1.5", "1s", "12345678901"] {
            assert_eq!(read(millis), None, "{millis}");
        }
    }
}
