//! Errors over HTTP: a `google.rpc.Status` in JSON, with a fitting HTTP status.

use axum::response::{IntoResponse, Response};
use boliche_runtime::{descriptors, dynamic_to_json};
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE},
};
use prost_reflect::DynamicMessage;
use tonic::{Code, Status};

pub(super) struct Refusal(pub(super) StatusCode, pub(super) Status);

impl From<Status> for Refusal {
    fn from(status: Status) -> Self {
        let code = match status.code() {
            Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => StatusCode::BAD_REQUEST,
            Code::Unauthenticated => StatusCode::UNAUTHORIZED,
            Code::PermissionDenied => StatusCode::FORBIDDEN,
            Code::NotFound | Code::Unimplemented => StatusCode::NOT_FOUND,
            Code::AlreadyExists | Code::Aborted => StatusCode::CONFLICT,
            Code::ResourceExhausted => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
            Code::Ok | Code::Cancelled | Code::Unknown | Code::Internal | Code::DataLoss => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        Self(code, status)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self(code, status) = self;
        let advice = match code {
            StatusCode::UNAUTHORIZED => Some([(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            StatusCode::SERVICE_UNAVAILABLE => Some([(RETRY_AFTER, HeaderValue::from_static("1"))]),
            _ => None,
        };
        (code, advice, [(CONTENT_TYPE, "application/json")], status_json(&status)).into_response()
    }
}

pub(super) fn status_json(status: &Status) -> String {
    // The details of a gRPC status are a whole google.rpc.Status.
    let whole = descriptors().get_message_by_name("google.rpc.Status").filter(|_| !status.details().is_empty());
    let detailed = whole.and_then(|whole| dynamic_to_json(&DynamicMessage::decode(whole, status.details()).ok()?).ok());
    detailed.unwrap_or_else(|| {
        serde_json::json!({ "code": status.code() as i32, "message": status.message(), "details": [] }).to_string()
    })
}
