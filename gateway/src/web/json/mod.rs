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
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use http::{Method, Uri, header::CONTENT_TYPE};
use prost_reflect::{MessageDescriptor, MethodDescriptor};
use tonic::{Code, Status};

use super::Refusal;
use crate::api::{Api, handed_on};

pub(super) async fn call(api: &Api, caller: Caller, request: Request) -> Result<Response, Refusal> {
    let (method, path) = find(request.uri().path()).ok_or_else(|| {
        let message = "there is no such method; a path is /<package>.<Service>/<Method>";
        refusal(Code::Unimplemented, "UNKNOWN_METHOD", message)
    })?;
    let (headers, is_get) = (handed_on(request.headers(), &[]), request.method() == Method::GET);
    let ticket = Ticket::of(request.extensions());
    let message = request::read(&method, &caller, request).await?;
    let (channel, kind) = (api.channel(), method.output());
    let replies = async move { call_encoded(&channel, path, headers, &message).await };

    if !method.is_server_streaming() {
        let reply = replies.await?.try_collect::<Vec<_>>().await?.pop().unwrap_or_default();
        ticket.hold_reply(reply.len())?;
        return Ok(([(CONTENT_TYPE, "application/json")], write(caller, kind, reply).await?).into_response());
    }
    let begin = async {
        ticket.watch(1)?;
        let mut replies = replies.await?;
        Ok::<_, Status>(stream::iter(replies.try_next().await?.map(Ok)).chain(replies))
    };
    let replies = match begin.await {
        Ok(replies) => replies.boxed(),
        // EventSource gives up for good on anything but 200, and this failure is temporary.
        Err(status) if is_get && is_retryable(&status) => stream::iter([Err(status)]).boxed(),
        Err(status) => return Err(status.into()),
    };
    Ok(events::respond(replies, ticket, move |reply| write(caller.clone(), kind.clone(), reply).boxed()))
}

/// The request that a page was sent as JSON, within the same bounds as a call's.
pub(crate) async fn posted<M: prost::Name + Default + 'static>(caller: &Caller, request: Request) -> Result<M, Status> {
    let kind = descriptors().get_message_by_name(&M::full_name()).ok_or_else(|| Status::internal("no such message"))?;
    let text = request::body(request).await.map_err(|refusal| refusal.status)?;
    let read = move |text: Bytes| {
        request::parse(kind, &text)?.transcode_to().map_err(|error| Status::from_error(error.into()))
    };
    heavy::run(caller, text.len(), move || read(text)).await
}

fn find(path: &str) -> Option<(MethodDescriptor, Uri)> {
    let (service, name) = path.strip_prefix('/')?.split_once('/')?;
    let method = descriptors().get_service_by_name(service)?.methods().find(|method| method.name() == name)?;
    Some((method, path.parse().ok()?))
}

async fn write(caller: Caller, kind: MessageDescriptor, reply: Bytes) -> Result<String, Status> {
    let failed = |_| refusal(Code::Internal, "INTERNAL", "the reply cannot be written as JSON; use gRPC");
    heavy::run(&caller, reply.len(), move || encoded_to_json(&kind, &reply).map_err(failed)).await
}
