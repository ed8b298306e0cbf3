//! `/openapi.json`: the JSON bridge in OpenAPI 3.0, from the descriptors.

mod comments;
mod operation;
mod schemas;

use axum::{
    Extension,
    extract::State,
    response::{IntoResponse, Response},
};
use boliche_runtime::{App, Caller, descriptors, heavy};
use http::header::CONTENT_TYPE;
use serde_json::{Map, Value, json};

use self::{comments::Comments, schemas::Schemas};
use super::Refusal;

/// About the size of the document.
const WEIGHT: usize = 512 << 10;

const ABOUT: &str = "A bowling venue's RPCs, in protobuf's canonical JSON. Replies name their fields in camelCase. \
    Requests may also use the snake_case names that these descriptions use. An error is a `google.rpc.Status`. Programs \
    should go by the `reason` of the `ErrorInfo` in its `details`, whose `metadata` holds any figure to act on. After a \
    503 or a 504, repeat the call with the same `request_id`.";

/// Made for each request, since few ask for it and an idle server should not hold it.
pub(super) async fn serve(State(app): State<App>, Extension(caller): Extension<Caller>) -> Result<Response, Refusal> {
    let text = heavy::run(&caller, WEIGHT, move || Ok(document(&app).to_string())).await?;
    Ok(([(CONTENT_TYPE, "application/json")], text).into_response())
}

fn document(app: &App) -> Value {
    let comments = Comments::of(descriptors());
    let (mut schemas, mut paths, mut tags) = (Schemas::new(&comments), Map::new(), Vec::new());
    for service in descriptors().services() {
        let known = paths.len();
        // One request can carry no stream of requests.
        for method in service.methods().filter(|method| !method.is_client_streaming()) {
            let path = format!("/{}/{}", service.full_name(), method.name());
            if app.serves(&path) {
                paths.insert(path, operation::of(&method, &comments, &mut schemas));
            }
        }
        if paths.len() > known {
            let description = comments.at(&service.parent_file(), service.path());
            tags.push(json!({ "name": service.full_name(), "description": description }));
        }
    }
    let errors = operation::errors(&mut schemas);
    let bearer = json!({ "type": "http", "scheme": "bearer", "description": "The staff token, or any key." });
    let components =
        [("schemas", schemas.all()), ("responses", errors), ("securitySchemes", json!({ "bearer": bearer }))];
    // Not by `json!`, which would copy the large parts.
    Value::from_iter([
        ("openapi", "3.0.3".into()),
        ("info", json!({ "title": "Boliche", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT })),
        ("tags", tags.into()),
        ("paths", paths.into()),
        ("components", Value::from_iter(components)),
    ])
}
