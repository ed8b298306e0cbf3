//! `/livez` and `/readyz`. They need no token and no admission, so a crowd cannot get a server restarted.

use http::{
    HeaderValue, Method, StatusCode,
    header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE},
};
use tonic::body::Body;

use crate::{App, Request, Response};

/// `None` if the request is not for a probe.
pub(super) fn answer(request: &Request, app: &App) -> Option<Response> {
    let passes = match request.uri().path() {
        "/livez" => true,
        "/readyz" => app.is_serving(),
        _ => return None,
    };
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut response = plain(StatusCode::METHOD_NOT_ALLOWED);
        response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
        return Some(response);
    }
    let response = plain(if passes { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE });
    Some(if request.method() == Method::HEAD { response.map(|_| Body::empty()) } else { response })
}

/// A response that says no more than its status.
pub(super) fn plain(status: StatusCode) -> Response {
    let mut response = Response::new(Body::new(format!("{status}\n")));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
