//! Every RPC as plain JSON, and every stream as server-sent events.

mod events;
mod request;

use axum::{
    body::Bytes,
    extract::Request,
    response::{IntoResponse, Response},
};
use boliche_runtime::{Caller, descriptors, heavy, is_retryable};
use futures_util::{StreamExt, TryStreamExt, stream};
use http::{Method, header::CONTENT_TYPE};
use tonic::Status;

pub(super) use self::request::{parse, unread, whole_body};
use super::{
    Refusal,
    bridge::{Call, Form},
};

pub(super) async fn answer(call: Call, request: Request) -> Result<Response, Refusal> {
    let is_get = request.method() == Method::GET;
    let message = request::read(&call.method, &call.caller, request).await?.into();
    if !call.method.is_server_streaming() {
        return Ok(([(CONTENT_TYPE, "application/json")], call.reply(message, Form::JSON).await?).into_response());
    }
    let begin = async {
        call.ticket.watch(1)?;
        let mut replies = call.replies(message).await?;
        Ok::<_, Status>(stream::iter(replies.try_next().await?.map(Ok)).chain(replies))
    };
    let replies = match begin.await {
        Ok(replies) => replies.boxed(),
        // EventSource gives up for good on anything but 200, and this failure is temporary.
        Err(status) if is_get && is_retryable(&status) => stream::iter([Err(status)]).boxed(),
        Err(status) => return Err(status.into()),
    };
    Ok(events::respond(replies, call))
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
