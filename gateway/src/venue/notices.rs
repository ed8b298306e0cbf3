//! The desk's notices as last heard. A screen reads them at every ball, and so must not wait for the desk or need it.

use std::{collections::BTreeSet, future::ready, sync::Arc};

use boliche_proto::desk::v1::{Notices, WatchNoticesRequest, desk_service_client::DeskServiceClient};
use boliche_runtime::Channel;
use futures_util::{Stream, StreamExt, TryStreamExt};
use prost_types::Timestamp;
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tonic::Status;

use super::watch::reconnecting;

/// Empty until the desk has answered, and in a venue that has none.
#[derive(Clone)]
pub(crate) struct LatestNotices(watch::Sender<Arc<Notices>>);

impl LatestNotices {
    /// Follows the desk with one watch, for as long as the process runs.
    pub(crate) fn follow(desk: Option<Channel>) -> Self {
        let latest = watch::Sender::<Arc<Notices>>::default();
        if let Some(desk) = desk {
            let latest = latest.clone();
            tokio::spawn(updates(desk).for_each(move |update| {
                if let Ok(Some(notices)) = update {
                    latest.send_if_modified(|known| *std::mem::replace(known, Arc::new(notices)) != **known);
                }
                ready(())
            }));
        }
        Self(latest)
    }

    /// Empty if the house has none.
    pub(crate) fn house_name(&self) -> String {
        self.0.borrow().house_name.clone()
    }

    /// When a lane's next reservation begins, which may have passed.
    pub(crate) fn reserved_from(&self, lane: i32) -> Option<Timestamp> {
        self.0.borrow().reserved_lanes.iter().find(|reserved| reserved.lane == lane)?.start_time
    }

    /// The notices at once, and whenever they change.
    pub(crate) fn changes(&self) -> impl Stream<Item = Arc<Notices>> + use<> {
        WatchStream::new(self.0.subscribe())
    }
}

/// `None` means that the desk does not answer.
pub(super) fn updates(desk: Channel) -> impl Stream<Item = Result<Option<Notices>, Status>> {
    let connect = move || {
        let mut client = DeskServiceClient::new(desk.clone());
        async move { client.watch_notices(WatchNoticesRequest {}).await }
    };
    reconnecting(connect).map_ok(|state| state.and_then(|state| state.notices))
}

/// Leaves out the lanes that were not asked for. None asks for all.
pub(super) fn of_lanes(mut notices: Notices, lanes: &BTreeSet<i32>) -> Notices {
    notices.reserved_lanes.retain(|reserved| lanes.is_empty() || lanes.contains(&reserved.lane));
    notices
}
