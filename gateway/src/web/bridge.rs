//! Makes a gRPC call for a request in JSON or Connect. It works from the descriptors, so a new RPC needs no code here.

use async_stream::stream;
use axum::extract::Request;
use boliche_runtime::{
    Caller, Channel, ReplyStream, Ticket, call_encoded, descriptors, encoded_to_json, gzip, heavy, refusal,
};
use bytes::Bytes;
use futures_util::{FutureExt, Stream, StreamExt, TryFutureExt, TryStreamExt};
use http::{HeaderMap, Uri};
use prost_reflect::MethodDescriptor;
use tonic::{Code, Status};

use super::{idempotency, recent};
use crate::api::{Api, handed_on};

/// Below this size of its protobuf, gzip gains too little on a reply.
const WORTH_PACKING: usize = 256;

/// One method, as one HTTP request's sender calls it.
#[derive(Clone)]
pub(super) struct Call {
    pub(super) method: MethodDescriptor,
    pub(super) caller: Caller,
    pub(super) ticket: Ticket,
    pub(super) headers: HeaderMap,
    path: Uri,
    channel: Channel,
    /// Goes before the request's own fields.
    default_fields: Vec<u8>,
}

/// How a reply is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Form {
    pub(super) json: bool,
    pub(super) gzip: bool,
}

impl Form {
    pub(super) const JSON: Self = Self { json: true, gzip: false };
}

impl Call {
    pub(super) fn new(api: &Api, caller: Caller, request: &Request) -> Result<Self, Status> {
        let (method, path) = find(request.uri().path()).ok_or_else(|| {
            let message = "there is no such method; a path is /<package>.<Service>/<Method>";
            refusal(Code::Unimplemented, "UNKNOWN_METHOD", message)
        })?;
        let default_fields = idempotency::request_id(&method, request.headers())?;
        let (ticket, headers) = (Ticket::of(request.extensions()), handed_on(request.headers(), &[]));
        Ok(Self { method, caller, ticket, headers, path, channel: api.channel(), default_fields })
    }

    /// Sends an encoded request, and gives the encoded replies.
    pub(super) async fn replies(&self, message: Bytes) -> Result<ReplyStream<Bytes>, Status> {
        let message = match &*self.default_fields {
            [] => message,
            defaults => [defaults, &message].concat().into(),
        };
        call_encoded(&self.channel, self.path.clone(), self.headers.clone(), &message).await
    }

    /// Likewise for a method with one reply, which it writes.
    pub(super) async fn reply(&self, message: Bytes, form: Form) -> Result<Bytes, Status> {
        let reply = self.replies(message).await?.try_collect::<Vec<_>>().await?.pop().unwrap_or_default();
        self.ticket.hold_reply(reply.len())?;
        self.write(reply, form).await
    }

    /// Writes the replies of a stream, and has `wrap` make a piece of the response of each. `end` makes the last piece.
    pub(super) fn write_each<T>(
        mut self,
        replies: ReplyStream<Bytes>,
        form: Form,
        wrap: fn(Form, &[u8]) -> T,
        end: fn(Option<&Status>) -> T,
    ) -> impl Stream<Item = Result<T, Status>> {
        // They would keep the buffer that the request came in for as long as the stream lasts.
        self.headers = HeaderMap::new();
        let pieces = stream! {
            let write = |reply: Bytes| {
                let form = Form { gzip: form.gzip && reply.len() >= WORTH_PACKING, ..form };
                recent::written(&reply, form, || self.write(reply.clone(), form).boxed()).map_ok(move |it| (form, it))
            };
            for await written in replies.and_then(write) {
                let piece = match written {
                    Ok((form, it)) => self.ticket.wait_to_hold(it.len()).map(move |()| wrap(form, &it)).await,
                    Err(status) => return yield end(Some(&status)),
                };
                yield piece;
                self.ticket.hold_reply(0).ok();
            }
            yield end(None);
        };
        pieces.map(Ok)
    }

    fn write(&self, reply: Bytes, form: Form) -> impl Future<Output = Result<Bytes, Status>> + use<> {
        let (caller, kind) = (self.caller.clone(), self.method.output());
        let weight = if form.json || form.gzip { reply.len() } else { 0 };
        let write = move || {
            let plain = if form.json { encoded_to_json(&kind, &reply)?.into() } else { reply };
            if form.gzip { gzip::pack(&plain).map(Bytes::from) } else { Ok(plain) }
        };
        let failed = |_| refusal(Code::Internal, "INTERNAL", "the reply cannot be written as JSON; use gRPC");
        async move { heavy::run(&caller, weight, move || write().map_err(failed)).await }
    }
}

fn find(path: &str) -> Option<(MethodDescriptor, Uri)> {
    let (service, name) = path.strip_prefix('/')?.split_once('/')?;
    let method = descriptors().get_service_by_name(service)?.methods().find(|method| method.name() == name)?;
    Some((method, path.parse().ok()?))
}
