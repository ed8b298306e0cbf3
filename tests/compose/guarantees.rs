//! The promises of docs/guarantees.md, checked against what a crowd was told.

use std::collections::{BTreeSet, HashMap};

use boliche_proto::lane::v1::{ChangeKind, ListChangesRequest, ListSessionsRequest};
use tonic::Code;

use super::{
    crowd::{Crowd, Party},
    stack::until,
};

pub(super) async fn every_ball_is_stored_once_and_in_order(crowd: &Crowd, parties: &[Party]) {
    for Party { closed, balls, .. } in parties {
        let list = ListChangesRequest { session_id: closed.id.clone(), ..Default::default() };
        let history = crowd.call(list, |mut client, list| async move { client.list_changes(list).await }).await;
        let recorded = history.changes.iter().filter(|change| change.kind() == ChangeKind::RollRecorded);
        let stored: Vec<_> = recorded.map(|change| (change.revision, change.balls[0].pins())).collect();
        assert_eq!(&stored, balls, "the balls of session {}", closed.id);
    }
}

pub(super) async fn no_lane_had_two_open_sessions(crowd: &Crowd, parties: &[Party]) {
    let raced = crowd.refusals.lock().unwrap().keys().any(|(_, reason)| reason == "LANE_TAKEN");
    assert!(raced, "no party ever lost a race for a lane");
    let mut stays: Vec<_> = parties.iter().map(|party| (party.closed.lane, party.held_lane)).collect();
    stays.sort();
    for &[(lane, (_, left)), (next_lane, (came, _))] in stays.array_windows() {
        assert!(lane != next_lane || left < came, "two parties held lane {lane} at once");
    }

    // Nor did a retry open a session that its caller never heard of.
    let (mut stored, mut page_token) = (BTreeSet::new(), String::new());
    loop {
        let list = ListSessionsRequest { page_token, ..Default::default() };
        let page = crowd.call(list, |mut client, list| async move { client.list_sessions(list).await }).await;
        stored.extend(page.sessions.into_iter().map(|session| session.id));
        page_token = page.next_page_token;
        if page_token.is_empty() {
            break;
        }
    }
    assert_eq!(stored, parties.iter().map(|party| party.closed.id.clone()).collect());
}

pub(super) async fn watchers_never_go_back_and_end_on_the_final_state(crowd: &Crowd, parties: &[Party]) {
    for Party { closed, watched, .. } in parties {
        let revisions: Vec<_> = watched.iter().map(|session| session.revision).collect();
        assert!(revisions.is_sorted(), "the watcher of session {} saw {revisions:?}", closed.id);
        assert_eq!(watched.last(), Some(closed));
    }

    let came: HashMap<_, _> = parties.iter().map(|party| (&party.closed.id, party.held_lane.0)).collect();
    for streams in &crowd.lane_streams {
        let shows_free = async || streams.lock().unwrap().last().unwrap().last() == Some(&None);
        until("a lane's watcher shows that it is free", shows_free).await;
        let streams = streams.lock().unwrap();
        assert!(streams.iter().flatten().any(Option::is_some), "a lane's watcher saw no party");
        for stream in streams.iter() {
            let in_order = stream.iter().flatten().is_sorted_by_key(|(id, revision)| (came[id], revision));
            assert!(in_order, "a lane's watcher saw {stream:?}");
        }
    }
}

/// For what this crowd asks, that is a taken lane and the two codes that call for a retry, each with its reason.
pub(super) fn callers_saw_only_documented_codes(crowd: &Crowd) {
    let refusals = crowd.refusals.lock().unwrap().clone();
    for (code, reason) in refusals.keys() {
        let documented = match Code::from(*code) {
            Code::FailedPrecondition => reason == "LANE_TAKEN",
            Code::Unavailable | Code::DeadlineExceeded => reason.chars().all(|c| c.is_ascii_uppercase() || c == '_'),
            _ => false,
        };
        assert!(documented, "a caller was sent {:?}: {reason}", Code::from(*code));
    }
}
