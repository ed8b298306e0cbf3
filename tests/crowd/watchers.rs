//! Watchers of sessions and of lanes, which reconnect.

use std::sync::Arc;

use boliche_proto::lane::v1::{Session, WatchLaneRequest, WatchSessionRequest};

use super::{Lane, client::Client};
use crate::support::Lanes;

/// What a session's watcher was sent, over all of its connections.
#[derive(Default)]
pub(super) struct Watched {
    pub(super) revisions: Vec<i64>,
    pub(super) last: Option<Session>,
}

/// What one `WatchLane` stream sent: a session's id and revision, or `None` for a free lane.
pub(super) type LaneStream = Vec<Option<(String, i64)>>;

/// Reconnects until a stream ends with OK.
pub(super) async fn watch_session(client: &Client, session_id: &str) -> Watched {
    let mut watched = Watched::default();
    loop {
        let follow = async {
            let request = WatchSessionRequest { session_id: session_id.into() };
            let mut stream = Lanes::new(client.gateway()).watch_session(request).await?.into_inner();
            while let Some(state) = stream.message().await? {
                watched.revisions.push(watched.last.insert(state.session.unwrap()).revision);
            }
            Ok(())
        };
        match follow.await {
            Ok(()) => return watched,
            Err(status) => client.note(status).await,
        }
    }
}

/// Reconnects for ever, like an overhead screen.
pub(super) async fn watch_lane(client: Arc<Client>, lane: Arc<Lane>) {
    let streams = || lane.streams.lock().unwrap();
    loop {
        streams().push(Vec::new());
        let follow = async {
            let request = WatchLaneRequest { lane: lane.number };
            let mut stream = Lanes::new(client.gateway()).watch_lane(request).await?.into_inner();
            while let Some(state) = stream.message().await? {
                streams().last_mut().unwrap().push(state.session.map(|session| (session.id, session.revision)));
            }
            Ok(())
        };
        client.note(follow.await.expect_err("a lane's watch has no end")).await;
    }
}
