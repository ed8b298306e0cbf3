//! Everything on the port that is not plain gRPC: JSON, Connect, gRPC-Web, OpenAPI, metrics and the pages.

mod bridge;
mod compression;
mod connect;
mod error;
mod guard;
mod idempotency;
mod json;
mod openapi;
mod origin;
mod recent;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{Request, State},
    middleware,
    response::{IntoResponse, Response},
    routing::{any, get},
};
use boliche_runtime::{App, Caller, telemetry::metrics_page};
use futures_util::{FutureExt, future::BoxFuture};
use http::{HeaderMap, HeaderValue, Method, header::CONTENT_TYPE};
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};

pub(crate) use self::json::posted;
pub use self::origin::Origin;
use self::{bridge::Call, error::Refusal, guard::Guard, origin::Sites};
use crate::{
    api::{self, Api},
    pages::{self, Site},
};

const GRPC_WEB: [&str; 4] = [
    "application/grpc-web",
    "application/grpc-web+proto",
    "application/grpc-web-text",
    "application/grpc-web-text+proto",
];

pub(crate) fn handler(
    app: App,
    site: Site,
    origins: Vec<Origin>,
    hosts: Vec<String>,
) -> impl Fn(boliche_runtime::Request) -> BoxFuture<'static, boliche_runtime::Response> + Send + Sync {
    let guard = Guard { sites: Sites::new(origins, site.keys.is_open().then_some(hosts)), keys: site.keys.clone() };
    let router = Router::new()
        .route("/{service}/{method}", any(rpc).layer(guard.sites.cors()))
        .route("/openapi.json", get(openapi::serve).with_state(app).layer(guard.sites.cors()))
        .with_state(site.api.clone())
        .merge(pages::router(site.clone()))
        // The outermost first. They are one layer, since each layer copies all that is within it for every request.
        .layer((
            middleware::map_response(unbuffer_streams),
            middleware::from_fn(connect::reword),
            middleware::from_fn_with_state(Arc::new(guard), guard::check),
            middleware::from_fn(compression::compress),
        ))
        // Outside the guard, since Prometheus finds a container by whatever name it has.
        .route("/metrics", get(metrics).with_state(site));
    move |request| router.clone().oneshot(request).map(|Ok(response)| response.map(tonic::body::Body::new)).boxed()
}

async fn rpc(
    State(api): State<Api>,
    Extension(caller): Extension<Caller>,
    mut request: Request,
) -> Result<Response, Refusal> {
    let content_type = content_type(request.headers());
    if !content_type.starts_with("application/grpc-web") {
        let call = Call::new(&api, caller, &request)?;
        if connect::is_spoken_in(request.headers()) {
            return connect::answer(call, request).await;
        }
        return json::answer(call, request).await;
    }
    let Some(content_type) = GRPC_WEB.into_iter().find(|known| *known == content_type) else {
        return Err(Refusal::wrong_type("gRPC-Web carries only protobuf here; send JSON as application/json"));
    };
    if request.method() != Method::POST {
        return Err(Refusal::wrong_method("POST", "gRPC-Web uses POST"));
    }
    // HTTP/2 forbids some of a browser's other headers, such as `connection`.
    *request.headers_mut() = api::handed_on(request.headers(), &["accept", "grpc-encoding"]);
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    Ok(GrpcWebLayer::new().layer(api.channel()).oneshot(request).await.into_response())
}

async fn metrics(State(site): State<Site>, headers: HeaderMap) -> Result<Response, Refusal> {
    site.keys.caller(&headers).require_reader()?;
    Ok(metrics_page().await.into_response())
}

/// nginx holds a reply back until its buffer is full, unless it is told not to.
async fn unbuffer_streams(mut response: Response) -> Response {
    let content_type = content_type(response.headers());
    if content_type == "text/event-stream" || content_type.starts_with(connect::STREAM) {
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    }
    response
}

/// Without its parameters, in lower case.
fn content_type(headers: &HeaderMap) -> String {
    let value = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
