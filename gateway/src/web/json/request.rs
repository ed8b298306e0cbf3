//! Reads a request's JSON, from its body or its address, and encodes it.

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::{Query, Request},
};
use boliche_runtime::{Caller, MAX_MESSAGE_BYTES, MAX_NESTED_MESSAGES, heavy, refusal, too_intricate, too_large};
use http::{Method, header::CONTENT_ENCODING};
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor, MethodDescriptor, ReflectMessage};
use tonic::{Code, Status};

use crate::web::{Refusal, content_type};

/// How much of a parser's complaint is passed on, since it may quote the request.
const MAX_CAUSE_CHARS: usize = 200;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Another site's page can send a GET, a form or plain text unasked, so none of those can reach a change.
pub(super) async fn read(method: &MethodDescriptor, caller: &Caller, request: Request) -> Result<Vec<u8>, Refusal> {
    let Query(parameters): Query<Vec<(String, String)>> = Query::try_from_uri(request.uri()).map_err(malformed)?;
    let text = match (request.method(), method.is_server_streaming()) {
        (&Method::POST, _) => body(request).await?,
        (&Method::GET, true) => {
            let mut messages = parameters.iter().filter(|(name, _)| name == "message");
            let message = messages.next().map(|(_, message)| Bytes::from(message.clone()));
            messages.next().map_or(Ok(message.unwrap_or_default()), |_| Err(malformed("`message` is given twice")))?
        }
        (_, true) => return Err(Refusal::wrong_method("GET, POST", "use GET or POST")),
        (_, false) => return Err(Refusal::wrong_method("POST", "use POST; only a stream can also be read by GET")),
    };
    let (kind, parameters) = (method.input(), if method.is_server_streaming() { parameters } else { Vec::new() });
    let encode = move |text: Bytes| {
        let message = parse(kind, &text)?;
        parameters.iter().try_for_each(|(name, _)| check_parameter(name, &message))?;
        Ok(message.encode_to_vec())
    };
    Ok(heavy::run(caller, text.len(), move || encode(text)).await?)
}

pub(super) async fn body(request: Request) -> Result<Bytes, Refusal> {
    let mut encodings = request.headers().get_all(CONTENT_ENCODING).iter();
    if content_type(request.headers()) != "application/json"
        || encodings.any(|encoding| !encoding.as_bytes().eq_ignore_ascii_case(b"identity"))
    {
        let message = "send uncompressed JSON, with the header \"content-type: application/json\"";
        return Err(Refusal::wrong_type(message));
    }
    Ok(whole_body(request.into_body()).await?)
}

pub(in crate::web) async fn whole_body(body: Body) -> Result<Bytes, Status> {
    to_bytes(body, MAX_MESSAGE_BYTES).await.map_err(unread)
}

/// Why a body with a limit could not be read: admission says why, or else it passed the limit.
pub(in crate::web) fn unread(error: axum::Error) -> Status {
    Status::try_from_error(error.into()).unwrap_or_else(|_| too_large())
}

pub(in crate::web) fn parse(kind: MessageDescriptor, text: &[u8]) -> Result<DynamicMessage, Status> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    if count_values(text) > MAX_NESTED_MESSAGES {
        return Err(too_intricate());
    }
    let mut parser = serde_json::Deserializer::from_slice(if text.trim_ascii().is_empty() { b"{}" } else { text });
    let message = DynamicMessage::deserialize(kind.clone(), &mut parser).map_err(|error| misfit(&kind, error))?;
    parser.end().map(|()| message).map_err(malformed)
}

/// Refuses a stream's parameter that was meant as a field, and would have no effect. Cache busters and the like pass.
fn check_parameter(name: &str, message: &DynamicMessage) -> Result<(), Status> {
    let (kind, name) = (message.descriptor(), name.split(['[', '.']).next().unwrap_or(name));
    match kind.get_field_by_name(name).or_else(|| kind.get_field_by_json_name(name)) {
        Some(field) if !message.has_field(&field) => {
            let advice =
                format!("`{name}` in the address has no effect; put it in the JSON, as the body or as ?message=");
            Err(refusal(Code::InvalidArgument, "MALFORMED_REQUEST", advice))
        }
        _ => Ok(()),
    }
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

/// Names the request's fields, since a wrong guess at one is the usual cause.
fn misfit(kind: &MessageDescriptor, cause: serde_json::Error) -> Status {
    let fields = Vec::from_iter(kind.fields().map(|field| field.name().to_owned())).join(", ");
    let advice = if cause.is_data() && !fields.is_empty() {
        format!(". {} has the fields {fields}", kind.name())
    } else {
        String::new()
    };
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", format!("{}{advice}", malformed(cause).message()))
}

fn malformed(cause: impl ToString) -> Status {
    let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARS).collect();
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", format!("the JSON does not fit the method's request: {cause}"))
}
