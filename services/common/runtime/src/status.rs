//! Errors as callers see them: one sentence, a stable reason, and the field at fault.

use std::collections::HashMap;

use http::HeaderMap;
use tonic::{Code, Status, metadata::MetadataValue};
use tonic_types::{ErrorDetails, StatusExt};

const DOMAIN: &str = "boliche";
const ACCEPT_ENCODING: &str = "grpc-accept-encoding";

/// A refusal that carries `reason` in a `google.rpc.ErrorInfo`.
pub fn refusal(code: Code, reason: &str, message: impl Into<String>) -> Status {
    Status::with_error_details(code, message, error_info(reason))
}

/// A [`refusal`] with the figures that a program would act on, in the `ErrorInfo`'s metadata.
pub fn refusal_with<const N: usize>(
    code: Code,
    reason: &str,
    message: impl Into<String>,
    figures: [(&str, String); N],
) -> Status {
    let metadata = HashMap::from(figures.map(|(name, figure)| (name.to_owned(), figure)));
    Status::with_error_details(code, message, ErrorDetails::with_error_info(reason, DOMAIN, metadata))
}

/// An `INVALID_ARGUMENT` that also names the field at fault in a `google.rpc.BadRequest`.
pub fn invalid(field: impl Into<String>, reason: &str, message: impl Into<String>) -> Status {
    let message = message.into();
    let mut details = error_info(reason);
    details.add_bad_request_violation(field, &message);
    Status::with_error_details(Code::InvalidArgument, message, details)
}

fn error_info(reason: &str) -> ErrorDetails {
    ErrorDetails::with_error_info(reason, DOMAIN, HashMap::new())
}

/// The refusal of a request over [`MAX_MESSAGE_BYTES`](crate::MAX_MESSAGE_BYTES).
pub fn too_large() -> Status {
    refusal(Code::ResourceExhausted, "REQUEST_TOO_LARGE", "the request is larger than the limit of 4 MiB; split it")
}

/// The refusal of a request over [`MAX_NESTED_MESSAGES`](crate::MAX_NESTED_MESSAGES).
pub fn too_intricate() -> Status {
    let message = "the request holds more than the limit of 400,000 entries in its lists; split it";
    refusal(Code::ResourceExhausted, "REQUEST_TOO_LARGE", message)
}

/// The refusal of work beyond a bound, given as in "2048 calls".
pub(crate) fn overloaded(limit: &str) -> Status {
    refusal(Code::Unavailable, "OVERLOADED", format!("the server is at its limit of {limit} at once; retry shortly"))
}

/// The end of a call that was waiting for its caller in a full room.
pub(crate) fn gave_way() -> Status {
    refusal(Code::Unavailable, "OVERLOADED", "the server is full, and ended this call to make room; retry shortly")
}

pub(crate) fn cut_short() -> Status {
    refusal(Code::Unavailable, "SERVICE_UNAVAILABLE", "the reply was cut short; retry")
}

pub(crate) fn revoked() -> Status {
    refusal(Code::Unauthenticated, "TOKEN_REQUIRED", "the key or token that opened this stream has been revoked")
}

pub(crate) fn deadline_exceeded() -> Status {
    let message = "the call took too long; it is safe to retry with the same request_id";
    refusal(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", message)
}

/// The end of a call whose server is stopping.
pub fn shutting_down() -> Status {
    refusal(Code::Unavailable, "SHUTTING_DOWN", "the server is stopping; retry")
}

/// The reason that a [`refusal`] carries; empty if it has none.
pub fn reason(status: &Status) -> String {
    status.get_details_error_info().map(|info| info.reason).unwrap_or_default()
}

/// Whether the same call may succeed later.
pub fn is_retryable(status: &Status) -> bool {
    matches!(status.code(), Code::Unavailable | Code::DeadlineExceeded)
}

pub(crate) fn malformed(cause: &str) -> Status {
    let message = format!("the request is not one protobuf message of the method's type: {cause}");
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", message)
}

/// The refusal of a request that is compressed with anything but gzip.
pub fn unsupported_encoding() -> Status {
    let message = "this server cannot undo the request's compression; use gzip, or none";
    let mut status = refusal(Code::Unimplemented, "UNSUPPORTED_ENCODING", message);
    status.metadata_mut().insert(ACCEPT_ENCODING, MetadataValue::from_static("gzip,identity"));
    status
}

/// Restates an error that has no details, as tonic's own have not, as a documented one.
pub(crate) fn restate(status: &Status) -> Status {
    match status.code() {
        // Only its words tell a request that prost cannot decode from a handler's own failure.
        Code::Internal if status.message().starts_with("failed to decode Protobuf message") => {
            malformed(status.message())
        }
        Code::Internal | Code::Unknown => {
            tracing::error!(cause = status.message(), "a call failed");
            refusal(status.code(), "INTERNAL", "the server failed; its log says why")
        }
        Code::Unimplemented if status.metadata().contains_key(ACCEPT_ENCODING) => unsupported_encoding(),
        code => refusal(code, "UNSUPPORTED_REQUEST", status.message()),
    }
}

pub(crate) fn trailers(status: &Status) -> HeaderMap {
    let mut trailers = HeaderMap::new();
    status.add_header(&mut trailers).ok();
    trailers
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;

    #[test]
    fn only_a_request_that_cannot_be_decoded_is_blamed_on_its_caller() {
        let undecodable = Status::internal(String::decode(&[0xff][..]).unwrap_err().to_string());
        assert_eq!(restate(&undecodable).code(), Code::InvalidArgument);

        let failure = restate(&Status::internal("table `secret` is locked"));
        assert_eq!(failure.code(), Code::Internal);
        assert_eq!(failure.get_details_error_info().unwrap().reason, "INTERNAL");
        assert!(!failure.message().contains("secret"));
    }
}
