//! The promises of docs/guarantees.md, checked against what a crowd was told.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use boliche_proto::lane::v1::*;
use tonic::Code;

use super::{
    Lane,
    client::Client,
    feed::{Reader, digest},
    party::{Visit, is_finished},
};
use crate::support::{FinishedLines, lines_in_feed, until};

pub(super) async fn every_change_is_stored_once_and_in_order(client: &Client, visits: &[Visit]) {
    for Visit { closed, changes, .. } in visits {
        let list = ListChangesRequest { session_id: closed.id.clone(), page_size: 500, ..Default::default() };
        let pins = |change: &Change| (change.kind() == ChangeKind::RollRecorded).then(|| change.balls[0].pins());
        let history = client.read(&list).await.changes;
        let stored: Vec<_> = history.iter().map(|change| (change.revision, change.kind(), pins(change))).collect();
        assert_eq!(&stored, changes, "the history of session {}", closed.id);
        assert_eq!(usize::try_from(closed.revision), Ok(stored.len()), "session {} has a gap", closed.id);
    }
}

pub(super) async fn no_lane_had_two_open_sessions(client: &Client, visits: &[Visit], matches: &[String]) {
    let raced = client.refusals.lock().unwrap().keys().any(|(_, reason)| reason == "LANE_TAKEN");
    assert!(raced, "no party ever lost a race for a lane");
    let mut stays: Vec<_> = visits.iter().map(|visit| (visit.closed.lane, visit.held_lane)).collect();
    stays.sort();
    for &[(lane, (_, left)), (next_lane, (came, _))] in stays.array_windows() {
        assert!(lane != next_lane || left < came, "two parties held lane {lane} at once");
    }

    // Nor did a retry open a session that its caller never heard of.
    let (mut stored, mut page_token) = (BTreeSet::new(), String::new());
    loop {
        let page = client.read(&ListSessionsRequest { page_token, ..Default::default() }).await;
        stored.extend(page.sessions.into_iter().map(|session| session.id));
        page_token = page.next_page_token;
        if page_token.is_empty() {
            break;
        }
    }
    assert_eq!(stored, visits.iter().map(|visit| visit.closed.id.clone()).chain(matches.to_vec()).collect());
}

pub(super) async fn watchers_never_go_back_and_end_on_the_final_state(lanes: &[Arc<Lane>], visits: &[Visit]) {
    for Visit { closed, watched, .. } in visits {
        assert!(watched.revisions.is_sorted(), "the watcher of session {} saw {:?}", closed.id, watched.revisions);
        assert_eq!(watched.last.as_ref(), Some(closed));
    }

    let came: HashMap<_, _> = visits.iter().map(|visit| (&visit.closed.id, visit.held_lane.0)).collect();
    for lane in lanes {
        let shows_free = async || lane.streams.lock().unwrap().last().unwrap().last() == Some(&None);
        until("a lane's watcher shows that it is free", shows_free).await;
        let streams = lane.streams.lock().unwrap();
        assert!(streams.iter().flatten().any(Option::is_some), "a lane's watcher saw no party");
        for stream in streams.iter() {
            let in_order = stream.iter().flatten().is_sorted_by_key(|(id, revision)| (came[id], revision));
            assert!(in_order, "a lane's watcher saw {stream:?}");
        }
    }
}

/// For what this crowd asks, that is a taken lane and the two codes that call for a retry, each with its reason.
pub(super) fn callers_saw_only_documented_codes(client: &Client) {
    let refusals = client.refusals.lock().unwrap().clone();
    for (code, reason) in refusals.keys() {
        let documented = match Code::from(*code) {
            Code::FailedPrecondition => reason == "LANE_TAKEN",
            Code::Unavailable | Code::DeadlineExceeded => reason.chars().all(|c| c.is_ascii_uppercase() || c == '_'),
            _ => false,
        };
        assert!(documented, "a caller was sent {:?}: {reason}", Code::from(*code));
    }
}

pub(super) async fn every_reader_got_the_same_feed(readers: &[Arc<Reader>], events: &[Event]) {
    for (which, reader) in readers.iter().enumerate() {
        // A reader that skipped an event never gets to the end, so its events are compared as they come.
        let mut compared = 0;
        until("a reader has the whole feed", async || {
            let heard = reader.heard.lock().unwrap();
            for (position, &heard) in heard.iter().enumerate().skip(compared) {
                let event = events.get(position);
                assert!(event.map(digest) == Some(heard), "reader {which} did not get {event:?} at {position}");
            }
            compared = heard.len();
            compared == events.len()
        })
        .await;
    }
}

pub(super) async fn the_feed_gives_exactly_the_finished_lines(client: &Client, visits: &[Visit], events: Vec<Event>) {
    let mut by_session: HashMap<_, Vec<_>> = HashMap::new();
    for event in events {
        by_session.entry(event.session_id.clone()).or_default().push(event);
    }
    for Visit { closed, line_events, .. } in visits {
        let events = by_session.remove(&closed.id).unwrap_or_default();
        let outline: Vec<_> = events.iter().map(|event| (event.revision, event.kind())).collect();
        let context = format!("the feed of session {} is {outline:?}", closed.id);
        assert_eq!(outline.first(), Some(&(1, EventKind::SessionOpened)), "{context}");
        assert_eq!(outline.last(), Some(&(closed.revision, EventKind::SessionClosed)), "{context}");
        // Each change that this crowd makes concerns one line at most.
        assert!(outline.is_sorted_by(|one, next| one.0 < next.0), "{context}");
        assert!(line_events.iter().all(|event| outline.contains(event)), "{context}, without all of {line_events:?}");
        assert_eq!(lines_in_feed(&events), finished_lines(client, closed).await, "{context}");
    }
    assert!(by_session.is_empty(), "the feed has sessions that nobody opened: {:?}", by_session.keys());
}

/// Without the fields that the feed leaves out.
async fn finished_lines(client: &Client, session: &Session) -> FinishedLines {
    let mut lines = FinishedLines::new();
    for game in 1..=session.game.as_ref().unwrap().number {
        let stored = client.read(&GetGameRequest { session_id: session.id.clone(), game }).await.game.unwrap();
        for line in stored.lines.into_iter().filter(is_finished) {
            lines.insert(
                (session.id.clone(), game, line.player_id.clone()),
                Line { rank: 0, title: 0, series_total: 0, away: false, ..line },
            );
        }
    }
    lines
}
