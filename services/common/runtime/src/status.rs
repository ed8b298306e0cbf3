//! Errors as callers see them: one sentence, a stable reason, and the field at fault.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

/// A refusal that carries `reason` in a `google.rpc.ErrorInfo`.
pub fn refusal(code: Code, reason: &str, message: impl Into<String>) -> Status {
    Status::with_error_details(code, message, error_info(reason))
}

/// An `INVALID_ARGUMENT` that also names the field at fault in a `google.rpc.BadRequest`.
pub fn invalid(field: impl Into<String>, reason: &str, message: impl Into<String>) -> Status {
    let message = message.into();
    let mut details = error_info(reason);
    details.add_bad_request_violation(field, &message);
    Status::with_error_details(Code::InvalidArgument, message, details)
}

fn error_info(reason: &str) -> ErrorDetails {
    ErrorDetails::with_error_info(reason, "boliche", HashMap::new())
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

/// The refusal of work beyond a bound, given as in "2,048 calls".
pub fn overloaded(limit: &str) -> Status {
    refusal(Code::Unavailable, "OVERLOADED", format!("the server is at its limit of {limit} at once; retry shortly"))
}

/// The end of a call whose server is stopping.
pub fn shutting_down() -> Status {
    refusal(Code::Unavailable, "SHUTTING_DOWN", "the server is stopping; retry")
}

/// Whether the same call may succeed later.
pub fn is_retryable(status: &Status) -> bool {
    matches!(status.code(), Code::Unavailable | Code::DeadlineExceeded)
}

pub(crate) fn malformed(cause: &str) -> Status {
    let message = format!("the request is not one protobuf message of the method's type: {cause}");
    refusal(Code::InvalidArgument, "MALFORMED_REQUEST", message)
}

/// Restates an error of tonic's own, which has no details, as a documented one.
pub(crate) fn restate(status: &Status) -> Status {
    match status.code() {
        Code::Internal => malformed(status.message()),
        code => refusal(code, "UNSUPPORTED_REQUEST", status.message()),
    }
}
