//! Lets those who watch the same thing share one watch behind the gateway, and gives each only the latest state.
//!
//! A watch must begin with every change that has been acknowledged, and one that is already open may be a moment behind.
//! So a newcomer begins on a watch of its own. Soon after, the whole group moves to a single new one, whose first state
//! cannot be older than any that a member has had.

use std::{collections::HashMap, sync::Arc, time::Duration};

use async_stream::stream;
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, future::OptionFuture, stream::FuturesUnordered};
use http_body::Frame;
use http_body_util::StreamBody;
use parking_lot::Mutex;
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, sleep_until, timeout},
};
use tonic::{Status, body::Body};

use super::Handler;
use crate::{Caller, ReplyStream, Response, Ticket, framing, status};

const MERGE_AFTER: Duration = Duration::from_secs(1);

/// How long the members wait for the new watch. If it takes longer, they keep their own until the next try.
const MERGE_TIMEOUT: Duration = Duration::from_millis(250);
const MERGE_RETRY: Duration = Duration::from_secs(3);

/// The new watch's first state is held back this long, or a merge would break the pace of ten states a second.
const FIRST_STATE_DELAY: Duration = Duration::from_millis(150);

/// What is watched, and by whom, since a service may show callers different things.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub(super) path: String,
    pub(super) caller: Caller,
    pub(super) message: Bytes,
}

#[derive(Clone, Default)]
struct Latest {
    state: Option<Bytes>,
    end: Option<Status>,
}

type Member = watch::Sender<Latest>;

/// Admission bounds the queue of those who are joining.
type Joining = (ReplyStream<Bytes>, Member);

#[derive(Clone, Default)]
pub(super) struct SharedWatches(Arc<Mutex<HashMap<Subject, mpsc::UnboundedSender<Joining>>>>);

impl SharedWatches {
    /// Takes the reply that `handler` has begun to a watch of `subject`, and gives the one to send instead.
    pub(super) fn join(&self, subject: Subject, handler: &Handler, own: Response, ticket: Ticket) -> Response {
        if own.headers().contains_key(Status::GRPC_STATUS) {
            return own;
        }
        own.map(|body| {
            let (member, latest) = watch::channel(Latest::default());
            let mut groups = self.0.lock();
            let group = groups.entry(subject).or_insert_with_key(|subject| {
                let (group, joining) = mpsc::unbounded_channel();
                tokio::spawn(self.clone().lead(subject.clone(), handler.clone(), joining));
                group
            });
            group.send((framing::messages(body), member)).ok();
            reply(latest, ticket)
        })
    }

    async fn lead(self, subject: Subject, handler: Handler, mut joining: mpsc::UnboundedReceiver<Joining>) {
        let (mut relays, mut members, mut merge_at) = (FuturesUnordered::new(), Vec::new(), None);
        loop {
            tokio::select! {
                Some((states, member)) = joining.recv() => {
                    if !members.is_empty() {
                        merge_at = merge_at.or(Some(Instant::now() + MERGE_AFTER));
                    }
                    members.push(member.clone());
                    relays.push(relay(states, vec![member]));
                }
                Some(()) = relays.next() => {
                    let mut groups = self.0.lock();
                    if relays.is_empty() && joining.is_empty() {
                        groups.remove(&subject);
                        return;
                    }
                }
                Some(()) = OptionFuture::from(merge_at.map(|time| Box::pin(sleep_until(time)))) => {
                    merge_at = None;
                    members.retain(|member: &Member| !member.is_closed() && member.borrow().end.is_none());
                    if relays.len() > 1 {
                        match Box::pin(timeout(MERGE_TIMEOUT, reopen(&subject, &handler))).await {
                            Ok(Some(states)) => relays = FuturesUnordered::from_iter([relay(states, members.clone())]),
                            _ => merge_at = Some(Instant::now() + MERGE_RETRY),
                        }
                    }
                }
            }
        }
    }
}

/// A watch with no member's deadline or trace, once it has given its first state.
async fn reopen(subject: &Subject, handler: &Handler) -> Option<ReplyStream<Bytes>> {
    let mut request = framing::request(subject.path.parse().ok()?, subject.message.clone());
    subject.caller.stamp(request.headers_mut());
    let Ok(response) = handler(request).await;
    let mut states = framing::messages(response.into_body());
    let first = states.try_next().await.ok()??;
    let states = stream! {
        let second = timeout(FIRST_STATE_DELAY, states.next()).await;
        if !matches!(second, Ok(Some(Ok(_)))) {
            yield Ok(first);
        }
        match second {
            Ok(Some(second)) => yield second,
            Ok(None) => return,
            Err(_) => {}
        }
        for await state in states {
            yield state;
        }
    };
    Some(states.boxed())
}

/// Reads a watch as fast as it comes, until it ends or its members have all gone.
async fn relay(mut states: ReplyStream<Bytes>, mut members: Vec<Member>) {
    let end = loop {
        let Some(last) = members.last() else { return };
        let next = tokio::select! { next = states.try_next() => Some(next), () = last.closed() => None };
        match next {
            None => drop(members.pop()),
            Some(Ok(Some(state))) => {
                members.retain(|member| !member.is_closed());
                for member in &members {
                    member.send_modify(|latest| latest.state = Some(state.clone()));
                }
            }
            Some(Ok(None)) => break Status::ok(""),
            Some(Err(status)) => break status,
        }
    };
    members.iter().for_each(|member| member.send_modify(|latest| latest.end = Some(end.clone())));
}

fn reply(mut latest: watch::Receiver<Latest>, ticket: Ticket) -> Body {
    let frames = stream! {
        let mut sent = None;
        while latest.changed().await.is_ok() {
            let Latest { state, end } = latest.borrow_and_update().clone();
            if let Some(state) = state.filter(|state| sent.replace(state.clone()).as_ref() != Some(state)) {
                ticket.wait_to_hold(state.len()).await;
                yield Frame::data(state);
            }
            if let Some(end) = end {
                return yield Frame::trailers(status::trailers(&end));
            }
        }
    };
    Body::new(StreamBody::new(frames.map(Ok::<_, Status>)))
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, stream};

    use super::*;

    fn watch_of(state: &'static str) -> Response {
        let states = stream::iter([framing::frame(state.as_bytes()).map(Frame::data)]).chain(stream::pending());
        Response::new(Body::new(StreamBody::new(states)))
    }

    #[tokio::test]
    async fn a_merge_that_fails_ends_no_watch_and_is_tried_again() {
        let answers = Mutex::new(vec![watch_of("shared"), status::shutting_down().into_http()]);
        let handler: Handler = Arc::new(move |_| std::future::ready(Ok(answers.lock().pop().unwrap())).boxed());
        let subject = Subject { path: "/a/b".into(), caller: Caller::Staff, message: Bytes::new() };
        let shared = SharedWatches::default();
        let members = [(); 2].map(|()| shared.join(subject.clone(), &handler, watch_of("own"), Ticket::default()));
        let mut members = members.map(|member| framing::messages(member.into_body()));
        for expected in ["own", "shared"] {
            for states in &mut members {
                let state = timeout(MERGE_RETRY * 20, states.try_next()).await.unwrap().unwrap().unwrap();
                assert_eq!(framing::payload(&state), expected);
            }
        }
    }
}
