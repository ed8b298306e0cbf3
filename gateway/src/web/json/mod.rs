//! Every RPC as JSON, and every stream as server-sent events. It works from the descriptors, so a new RPC needs no
//! code here.

mod events;
mod request;

use axum::{
    body::Bytes,
    extract::Request,
    response::{IntoResponse, Response},
};
use boliche_runtime::{Caller, Ticket, call_encoded, descriptors, encoded_to_json, heavy, is_retryable, refusal};
use futures_util::{StreamExt, TryStreamExt, stream};
use http::{Method, Uri, header::CONTENT_TYPE};
use prost_reflect::{MessageDescriptor, MethodDescriptor};
use tonic::{Code, Status};

use super::Refusal;
use crate::api::{Api, handed_on};

/// Writes one caller's replies to one method.
struct Writer {
    kind: MessageDescriptor,
    caller: Caller,
    ticket: Ticket,
}

pub(super) async fn call(api: &Api, caller: Caller, request: Request) -> Result<Response, Refusal> {
    let (method, path) = find(request.uri().path()).ok_or_else(|| {
        let message = "there is no such method; a path is /<package>.<Service>/<Method>";
        refusal(Code::Unimplemented, "UNKNOWN_METHOD", message)
    })?;
    let (headers, is_get) = (handed_on(request.headers(), &[]), request.method() == Method::GET);
    let ticket = Ticket::of(request.extensions());
    let message = request::read(&method, &caller, request).await?;
    let (channel, writer) = (api.channel(), Writer { kind: method.output(), caller, ticket });
    let replies = async move { call_encoded(&channel, path, headers, &message).await };

    if !method.is_server_streaming() {
        let reply = replies.await?.try_collect::<Vec<_>>().await?.pop().unwrap_or_default();
        return Ok(([(CONTENT_TYPE, "application/json")], writer.write(reply).await?).into_response());
    }
    let begin = async {
        writer.ticket.watch(1)?;
        let mut replies = replies.await?;
        Ok::<_, Status>(stream::iter(replies.try_next().await?.map(Ok)).chain(replies))
    };
    match begin.await {
        Ok(replies) => Ok(events::respond(writer, replies)),
        // EventSource gives up for good on anything but 200, and this failure is temporary.
        Err(status) if is_get && is_retryable(&status) => Ok(events::respond(writer, stream::iter([Err(status)]))),
        Err(status) => Err(status.into()),
    }
}

fn find(path: &str) -> Option<(MethodDescriptor, Uri)> {
    let (service, name) = path.strip_prefix('/')?.split_once('/')?;
    let method = descriptors().get_service_by_name(service)?.methods().find(|method| method.name() == name)?;
    Some((method, path.parse().ok()?))
}

impl Writer {
    async fn write(&self, reply: Bytes) -> Result<String, Status> {
        self.ticket.hold_reply(reply.len())?;
        let kind = self.kind.clone();
        let failed = |_| refusal(Code::Internal, "INTERNAL", "the reply cannot be written as JSON; use gRPC");
        heavy::run(&self.caller, reply.len(), move || encoded_to_json(&kind, &reply).map_err(failed)).await
    }
}
