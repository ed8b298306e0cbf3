//! Everything on the port that is not plain gRPC: JSON, gRPC-Web, metrics and the pages.

mod compression;
mod error;
mod guard;
mod json;
mod origin;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    middleware,
    response::{IntoResponse, Response},
    routing::{any, get},
};
use boliche_runtime::telemetry::metrics_page;
use futures_util::{FutureExt, future::BoxFuture};
use http::{HeaderMap, HeaderValue, header::CONTENT_TYPE};
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};

pub use self::origin::Origin;
use self::{error::Refusal, guard::Guard};
use crate::{
    api,
    pages::{self, Site},
};

pub(crate) fn handler(
    site: Site,
    origins: Vec<Origin>,
    hosts: Vec<String>,
) -> impl Fn(boliche_runtime::Request) -> BoxFuture<'static, boliche_runtime::Response> + Send + Sync {
    let guard = Guard::new(origins, site.keys.is_open().then_some(hosts));
    let router = Router::new()
        .route("/{service}/{method}", any(rpc).layer(guard.cors()))
        .with_state(site.clone())
        .merge(pages::router(site.clone()))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .layer(middleware::from_fn_with_state(site.clone(), compression::compress))
        .layer(middleware::map_response(unbuffer_events))
        // Outside the guard, since Prometheus finds a container by whatever name it has.
        .route("/metrics", get(metrics).with_state(site));
    move |request| router.clone().oneshot(request).map(|Ok(response)| response.map(tonic::body::Body::new)).boxed()
}

async fn rpc(State(site): State<Site>, mut request: Request) -> Response {
    if !content_type(request.headers()).starts_with("application/grpc-web") {
        return json::call(&site.api, request).await.into_response();
    }
    // HTTP/2 forbids some of a browser's other headers, such as `connection`.
    *request.headers_mut() = api::handed_on(request.headers(), &["accept", "content-type"]);
    GrpcWebLayer::new().layer(site.api.channel()).oneshot(request).await.into_response()
}

async fn metrics(State(site): State<Site>, headers: HeaderMap) -> Result<Response, Refusal> {
    site.keys.caller(&headers).require_staff()?;
    Ok(metrics_page().into_response())
}

/// nginx holds a reply back until its buffer is full, unless it is told not to.
async fn unbuffer_events(mut response: Response) -> Response {
    if is_event_stream(&response) {
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    }
    response
}

fn is_event_stream(response: &Response) -> bool {
    content_type(response.headers()) == "text/event-stream"
}

/// Without its parameters, in lower case.
fn content_type(headers: &HeaderMap) -> String {
    let value = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
