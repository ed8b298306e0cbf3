//! One RPC: how it is called, who may call it, and how it fails.

use std::collections::BTreeMap;

use boliche_proto::access::v1::Access;
use boliche_runtime::descriptors;
use prost_reflect::{EnumValueDescriptor, MethodDescriptor};
use serde_json::{Map, Value, json};
use tonic::Code;

use super::{Comments, Schemas};
use crate::web::{
    error::{code_name, http_status},
    idempotency,
};

const EVENTS: &str = "Server-sent events. The data of each unnamed one has this schema. The last is named `end`, or \
    else `error`, with a `google.rpc.Status`.";

/// Its POST, and for a stream also its GET.
pub(super) fn of(method: &MethodDescriptor, comments: &Comments, schemas: &mut Schemas) -> Value {
    let request = json!({ "application/json": { "schema": schemas.of_message(&method.input()) } });
    let reply = json!({ "schema": schemas.of_message(&method.output()) });
    let success = if method.is_server_streaming() {
        json!({ "description": EVENTS, "content": { "text/event-stream": reply } })
    } else {
        json!({ "description": "The reply.", "content": { "application/json": reply } })
    };
    let failure = |status| (format!("{status}"), json!({ "$ref": format!("#/components/responses/Error{status}") }));
    let responses = Map::from_iter(codes_by_status().into_keys().map(failure).chain([("200".into(), success)]));

    let (access, role) = (access(method), option(method, "role").filter(|role| role.number() != 0));
    let mut description = comments.at(&method.parent_file(), method.path()) + "\n\nWho may call it:\n";
    description.extend(access.iter().chain(&role).map(|who| comments.of_value(who)));
    let is_open = access.as_ref().is_some_and(|access| access.number() == i32::from(Access::Open));

    let operation = |suffix: &str, parameters: Option<Value>, body: Option<Value>| {
        let service = method.parent_service();
        let mut operation = json!({
            "operationId": format!("{}_{}{suffix}", service.name(), method.name()),
            "summary": method.name(),
            "tags": [service.full_name()],
            "description": description,
            "security": if is_open { json!([{}, { "bearer": [] }]) } else { json!([{ "bearer": [] }]) },
            "x-access": Vec::from_iter(access.iter().chain(&role).map(EnumValueDescriptor::name)),
            "parameters": Vec::from_iter(parameters),
            "responses": responses,
        });
        if let Some((operation, body)) = operation.as_object_mut().zip(body) {
            operation.insert("requestBody".into(), body);
        }
        operation
    };
    let key = idempotency::field(method).map(|_| {
        let description = "Serves as the `request_id`, unless the body has one.";
        json!({ "name": idempotency::HEADER, "in": "header", "description": description, "schema": { "type": "string" } })
    });
    let post = ("post", operation("", key, Some(json!({ "required": true, "content": request }))));
    let message = json!({ "name": "message", "in": "query", "description": "The request.", "content": request });
    let get = method.is_server_streaming().then(|| ("get", operation("ByGet", Some(message), None)));
    Value::from_iter(get.into_iter().chain([post]))
}

/// The responses that operations refer to, one for each HTTP status.
pub(super) fn errors(schemas: &mut Schemas) -> Value {
    let content = json!({ "application/json": { "schema": schemas.named("google.rpc.Status") } });
    let response = |(status, codes): (u16, Vec<Code>)| {
        let items =
            codes.iter().map(|&code| format!("- `{}` ({}): {}.", code_name(code), code as i32, code.description()));
        (format!("Error{status}"), json!({ "description": Vec::from_iter(items).join("\n"), "content": content }))
    };
    codes_by_status().into_iter().map(response).collect()
}

fn codes_by_status() -> BTreeMap<u16, Vec<Code>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for code in (Code::Cancelled as i32..=Code::Unauthenticated as i32).map(Code::from) {
        all.entry(http_status(code).as_u16()).or_default().push(code);
    }
    all
}

/// gRPC's own services declare none, and are open.
fn access(method: &MethodDescriptor) -> Option<EnumValueDescriptor> {
    let declared = option(method, "access")?;
    if method.full_name().starts_with("grpc.") {
        declared.parent_enum().get_value(Access::Open.into())
    } else {
        Some(declared)
    }
}

fn option(method: &MethodDescriptor, name: &str) -> Option<EnumValueDescriptor> {
    let option = descriptors().get_extension_by_name(&format!("boliche.access.v1.{name}"))?;
    option.kind().as_enum()?.get_value(method.options().get_extension(&option).as_enum_number()?)
}
