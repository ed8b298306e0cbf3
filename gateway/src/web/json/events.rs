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
use boliche_runtime::MAX_MESSAGE_BYTES;
use futures_util::{Stream, StreamExt};
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tonic::Status;

use super::Writer;
use crate::web::error::status_json;

/// The last few replies, which together are no larger than one may be, with their JSON.
///
/// Those who share a watch get the very same bytes at nearly the same moment, so the first writes them for all.
static RECENT: Mutex<VecDeque<(Bytes, Json)>> = Mutex::new(VecDeque::new());
const MAX_RECENT: usize = 64;

type Json = Arc<OnceCell<String>>;

/// A stream that fails ends in an `error` event. One that is over says `end`, or EventSource would open it again.
pub(super) fn respond(writer: Writer, replies: impl Stream<Item = Result<Bytes, Status>> + Send + 'static) -> Response {
    let events = stream! {
        for await reply in replies {
            match event(&writer, reply).await {
                Ok(event) => yield event,
                Err(status) => return yield Event::default().event("error").data(status_json(&status)),
            }
            writer.ticket.hold_reply(0).ok();
        }
        yield Event::default().event("end").data("{}");
    };
    Sse::new(events.map(Ok::<_, Status>)).keep_alive(KeepAlive::default()).into_response()
}

async fn event(writer: &Writer, reply: Result<Bytes, Status>) -> Result<Event, Status> {
    let reply = reply?;
    let json = json_of(&reply);
    let text = json.get_or_try_init(|| writer.write(reply)).await?;
    writer.ticket.hold_reply(text.len())?;
    Ok(Event::default().data(text))
}

/// Goes by where the bytes are, which no others can be while they are held here. Empty ones are nowhere.
fn json_of(reply: &Bytes) -> Json {
    let mut recent = RECENT.lock();
    if let Some((_, json)) = recent.iter().find(|(known, _)| !reply.is_empty() && std::ptr::eq(&**known, &**reply)) {
        return json.clone();
    }
    let json = Json::default();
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
        let shared = |a: &Bytes, b: &Bytes| Arc::ptr_eq(&json_of(a), &json_of(b));
        let state = Bytes::from(vec![1, 2, 3]);
        assert!(shared(&state, &state.clone()));
        assert!(!shared(&state, &Bytes::copy_from_slice(&state)) && !shared(&state, &state.slice(..2)));
        assert!(!shared(&Bytes::new(), &Bytes::new()));

        let json = json_of(&state);
        json_of(&vec![0; MAX_MESSAGE_BYTES].into());
        assert!(!Arc::ptr_eq(&json, &json_of(&state)));
    }
}
