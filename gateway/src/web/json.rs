//! Every RPC as JSON, and every stream as server-sent events. It works from the descriptors, so a new RPC needs no
//! code here.

use async_stream::stream;
use axum::{
    body::{Bytes, to_bytes},
    extract::{Query, Request},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use boliche_runtime::{
    MAX_MESSAGE_BYTES, MAX_NESTED_MESSAGES, descriptors, dynamic_to_json, is_retryable, refusal, too_intricate,
    too_large,
};
use futures_util::{Stream, StreamExt, stream};
use http::{
    Method, StatusCode,
    header::{CONTENT_ENCODING, CONTENT_TYPE},
    uri::PathAndQuery,
};
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor, MethodDescriptor};
use tonic::{
    Code, Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

use super::{Refusal, content_type, error::status_json};
use crate::api::Api;

/// How much of a parser's complaint is passed on, since it may quote the request.
const MAX_CAUSE_CHARS: usize = 200;

pub(super) async fn call(api: &Api, request: Request) -> Result<Response, Refusal> {
    let (method, path) = find(request.uri().path()).ok_or_else(|| {
        refusal(
            Code::Unimplemented,
            "UNKNOWN_METHOD",
            "there is no such method; a path is /<package>.<Service>/<Method>",
        )
    })?;
    let (mut client, is_get) = (api.as_caller_of(request.headers()).any(), request.method() == Method::GET);
    let message = tonic::Request::new(parse(&method, &read(&method, request).await?)?);
    let codec = Dynamic(method.output());
    client.ready().await.ok();

    if !method.is_server_streaming() {
        let reply = client.unary(message, path, codec).await?.into_inner();
        return Ok(([(CONTENT_TYPE, "application/json")], json(&reply)?).into_response());
    }
    let begin = async {
        let mut replies = client.server_streaming(message, path, codec).await?.into_inner();
        Ok::<_, Status>(stream::iter(replies.message().await?.map(Ok)).chain(replies))
    };
    match begin.await {
        Ok(replies) => Ok(events(replies)),
        // EventSource gives up for good on anything but 200, and this failure is temporary.
        Err(status) if is_get && is_retryable(&status) => Ok(events(stream::iter([Err(status)]))),
        Err(status) => Err(status.into()),
    }
}

fn find(path: &str) -> Option<(MethodDescriptor, PathAndQuery)> {
    let (service, name) = path.strip_prefix('/')?.split_once('/')?;
    let method = descriptors().get_service_by_name(service)?.methods().find(|method| method.name() == name)?;
    Some((method, path.parse().ok()?))
}

/// Another site's page can send a GET, a form or plain text unasked, so none of those can reach a change.
async fn read(method: &MethodDescriptor, request: Request) -> Result<Bytes, Refusal> {
    #[derive(serde::Deserialize)]
    struct Parameters {
        #[serde(default)]
        message: String,
    }
    let unsupported = |code, message| Refusal(code, refusal(Code::InvalidArgument, "UNSUPPORTED_REQUEST", message));
    if request.method() == Method::GET && method.is_server_streaming() {
        let Query(Parameters { message }) = Query::try_from_uri(request.uri()).map_err(malformed)?;
        return Ok(message.into());
    }
    if request.method() != Method::POST {
        return Err(unsupported(StatusCode::METHOD_NOT_ALLOWED, "use POST; only a stream can also be read by GET"));
    }
    if content_type(request.headers()) != "application/json" || request.headers().contains_key(CONTENT_ENCODING) {
        let message = "send uncompressed JSON, with the header \"content-type: application/json\"";
        return Err(unsupported(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
    }
    Ok(to_bytes(request.into_body(), MAX_MESSAGE_BYTES).await.map_err(|_| too_large())?)
}

fn parse(method: &MethodDescriptor, text: &[u8]) -> Result<DynamicMessage, Status> {
    if count_values(text) > MAX_NESTED_MESSAGES {
        return Err(too_intricate());
    }
    let mut parser = serde_json::Deserializer::from_slice(if text.trim_ascii().is_empty() { b"{}" } else { text });
    let message = DynamicMessage::deserialize(method.input(), &mut parser).map_err(malformed)?;
    parser.end().map(|()| message).map_err(malformed)
}

/// Counts by the commas outside strings. Parsed dynamically, even a number takes as much memory as a message.
fn count_values(json: &[u8]) -> usize {
    let (mut bytes, mut in_string, mut count) = (json.iter(), false, 1);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => in_string = !in_string,
            b',' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

fn malformed(cause: impl ToString) -> Status {
    let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARS).collect();
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", format!("the JSON does not fit the method's request: {cause}"))
}

fn json(message: &DynamicMessage) -> Result<String, Status> {
    dynamic_to_json(message)
        .map_err(|_| refusal(Code::Internal, "INTERNAL", "the reply cannot be written as JSON; use gRPC"))
}

/// A stream that fails ends in an `error` event. One that is over says `end`, or EventSource would open it again.
fn events(replies: impl Stream<Item = Result<DynamicMessage, Status>> + Send + 'static) -> Response {
    let events = stream! {
        for await reply in replies {
            match reply.and_then(|reply| json(&reply)) {
                Ok(text) => yield Event::default().data(text),
                Err(status) => return yield Event::default().event("error").data(status_json(&status)),
            }
        }
        yield Event::default().event("end").data("{}");
    };
    Sse::new(events.map(Ok::<_, Status>)).keep_alive(KeepAlive::default()).into_response()
}

/// Encodes any message, and decodes those of one type.
#[derive(Clone)]
struct Dynamic(MessageDescriptor);

impl Codec for Dynamic {
    type Encode = DynamicMessage;
    type Decode = DynamicMessage;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        self.clone()
    }

    fn decoder(&mut self) -> Self {
        self.clone()
    }
}

impl Encoder for Dynamic {
    type Item = DynamicMessage;
    type Error = Status;

    fn encode(&mut self, message: DynamicMessage, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        message.encode(buffer).map_err(|error| Status::internal(error.to_string()))
    }
}

impl Decoder for Dynamic {
    type Item = DynamicMessage;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<DynamicMessage>, Status> {
        DynamicMessage::decode(self.0.clone(), buffer).map(Some).map_err(|error| Status::internal(error.to_string()))
    }
}
