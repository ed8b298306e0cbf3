//! Errors over HTTP: a `google.rpc.Status` in JSON, with a fitting HTTP status.

use axum::{
    Extension,
    response::{IntoResponse, Response},
};
use boliche_runtime::{descriptors, encoded_to_json, refusal};
use http::{
    HeaderValue, StatusCode,
    header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE},
};
use tonic::{Code, Status};

pub(super) struct Refusal {
    code: StatusCode,
    pub(super) status: Status,
    /// The methods that would do, if the request's does not.
    allow: Option<&'static str>,
}

impl Refusal {
    pub(super) fn wrong_method(allow: &'static str, advice: &str) -> Self {
        Self { code: StatusCode::METHOD_NOT_ALLOWED, allow: Some(allow), ..Self::wrong_type(advice) }
    }

    pub(super) fn wrong_type(advice: &str) -> Self {
        let status = refusal(Code::InvalidArgument, "UNSUPPORTED_REQUEST", advice);
        Self { code: StatusCode::UNSUPPORTED_MEDIA_TYPE, status, allow: None }
    }
}

impl From<Status> for Refusal {
    fn from(status: Status) -> Self {
        Self { code: http_status(status.code()), status, allow: None }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self { code, status, allow } = self;
        let advice = match code {
            StatusCode::UNAUTHORIZED => Some([(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            StatusCode::SERVICE_UNAVAILABLE => Some([(RETRY_AFTER, HeaderValue::from_static("1"))]),
            _ => allow.map(|methods| [(ALLOW, HeaderValue::from_static(methods))]),
        };
        let body = status_json(&status);
        // The status goes along, for Connect to write in its own form.
        (code, advice, [(CONTENT_TYPE, "application/json")], Extension(status), body).into_response()
    }
}

pub(super) fn http_status(code: Code) -> StatusCode {
    match code {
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
    }
}

/// Such as `NOT_FOUND`.
pub(super) fn code_name(code: Code) -> String {
    let mut name = String::new();
    for letter in format!("{code:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
}

pub(super) fn status_json(status: &Status) -> String {
    // The details of a gRPC status are a whole google.rpc.Status.
    let whole = descriptors().get_message_by_name("google.rpc.Status").filter(|_| !status.details().is_empty());
    let detailed = whole.and_then(|whole| encoded_to_json(&whole, status.details()).ok());
    detailed.unwrap_or_else(|| {
        serde_json::json!({ "code": status.code() as i32, "message": status.message(), "details": [] }).to_string()
    })
}
