//! The header `Idempotency-Key`, which stands for a `request_id` that the message leaves out.

use boliche_runtime::invalid;
use http::HeaderMap;
use prost_reflect::{FieldDescriptor, MethodDescriptor};
use tonic::Status;

pub(super) const HEADER: &str = "Idempotency-Key";

/// `None` for a method that changes nothing, and so is safe to repeat as it is.
pub(super) fn field(method: &MethodDescriptor) -> Option<FieldDescriptor> {
    method.input().get_field_by_name("request_id")
}

/// The key as an encoded `request_id`, or nothing. Of two values of a field protobuf keeps the last, so with this in
/// front of a message, the message's own id wins.
pub(super) fn request_id(method: &MethodDescriptor, headers: &HeaderMap) -> Result<Vec<u8>, Status> {
    let (mut keys, mut encoded) = (headers.get_all(HEADER).iter(), Vec::new());
    if let Some(key) = keys.next()
        && let Some(field) = field(method)
    {
        let text = str::from_utf8(key.as_bytes()).ok().filter(|_| keys.all(|other| other == key));
        let text =
            text.ok_or_else(|| invalid("request_id", "INVALID_REQUEST_ID", "send one Idempotency-Key, in UTF-8"))?;
        // Some clients quote it, and some do not.
        let id = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        prost::encoding::string::encode(field.number(), &id.to_owned(), &mut encoded);
    }
    Ok(encoded)
}
