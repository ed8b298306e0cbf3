//! What a caller is told when its call does not reach a service.

use http::StatusCode;
use tonic::{Code, Status};

use crate::refusal;

pub(super) const LOST: &str = "the connection was lost";

pub(super) fn unavailable(service: &str, cause: &str) -> Status {
    let service = if service.is_empty() { "the server" } else { service };
    refusal(Code::Unavailable, "SERVICE_UNAVAILABLE", format!("{service} is unavailable ({cause}); retry shortly"))
}

/// A service always answers 200, so anything else is a proxy's error page.
pub(super) fn from_proxy(service: &str, status: StatusCode) -> Status {
    if status == StatusCode::PAYLOAD_TOO_LARGE {
        return refusal(Code::ResourceExhausted, "REQUEST_TOO_LARGE", "the request is too large for a proxy; split it");
    }
    unavailable(service, &format!("a proxy answered {status}"))
}
