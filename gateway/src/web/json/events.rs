//! A stream of replies as server-sent events.

use std::{collections::VecDeque, sync::Arc};

use async_stream::stream;
use axum::{
    body::Bytes,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use boliche_runtime::{MAX_MESSAGE_BYTES, ReplyStream, Ticket};
use futures_util::{
    FutureExt, StreamExt, TryFutureExt, TryStreamExt,
    future::{BoxFuture, Shared},
};
use parking_lot::Mutex;
use tonic::Status;

use crate::web::error::status_json;

/// The last few replies, which together are no larger than one may be, with their JSON.
///
/// Those who share a watch get the very same bytes at nearly the same moment, so the first writes them for all.
static RECENT: Mutex<VecDeque<(Bytes, Json)>> = Mutex::new(VecDeque::new());
const MAX_RECENT: usize = 64;

type Writing<T> = BoxFuture<'static, Result<T, Status>>;
type Json = Shared<Writing<Arc<String>>>;

/// A stream that fails ends in an `error` event. One that is over says `end`, or EventSource would open it again.
pub(super) fn respond(
    replies: ReplyStream<Bytes>,
    ticket: Ticket,
    write: impl Fn(Bytes) -> Writing<String> + Send + 'static,
) -> Response {
    let events = stream! {
        for await text in replies.and_then(move |reply| json_of(&reply, &write)) {
            let event = match text {
                Ok(text) => ticket.wait_to_hold(text.len()).map(move |()| Event::default().data(&*text)).await,
                Err(status) => return yield Event::default().event("error").data(status_json(&status)),
            };
            yield event;
            ticket.hold_reply(0).ok();
        }
        yield Event::default().event("end").data("{}");
    };
    Sse::new(events.map(Ok::<_, Status>)).keep_alive(KeepAlive::default()).into_response()
}

/// Goes by where the bytes are, which no others can be while they are held here. Empty ones are nowhere.
fn json_of(reply: &Bytes, write: &impl Fn(Bytes) -> Writing<String>) -> Json {
    let mut recent = RECENT.lock();
    if let Some((_, json)) = recent.iter().find(|(known, _)| !reply.is_empty() && std::ptr::eq(&**known, &**reply)) {
        return json.clone();
    }
    let json = write(reply.clone()).map_ok(Arc::new).boxed().shared();
    recent.push_front((reply.clone(), json.clone()));
    let mut bytes = 0;
    let kept = recent.iter().take(MAX_RECENT).take_while(|(known, _)| {
        bytes += known.len();
        bytes <= MAX_MESSAGE_BYTES
    });
    let kept = kept.count();
    recent.truncate(kept);
    json
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_same_bytes_share_their_json_and_only_while_they_are_recent() {
        let json_of = |reply: &Bytes| json_of(reply, &|_| std::future::pending().boxed());
        let shared = |a: &Bytes, b: &Bytes| json_of(a).ptr_eq(&json_of(b));
        let state = Bytes::from(vec![1, 2, 3]);
        assert!(shared(&state, &state.clone()));
        assert!(!shared(&state, &Bytes::copy_from_slice(&state)) && !shared(&state, &state.slice(..2)));
        assert!(!shared(&Bytes::new(), &Bytes::new()));

        let json = json_of(&state);
        drop(json_of(&vec![0; MAX_MESSAGE_BYTES].into()));
        assert!(!json.ptr_eq(&json_of(&state)));
    }
}
