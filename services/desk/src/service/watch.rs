//! Watches of the board and the notices. Each reads its state again whenever it may have changed.

use std::{sync::Arc, time::Duration};

use async_stream::try_stream;
use boliche_proto::desk::v1::{
    GetBoardRequest, GetNoticesRequest, WatchBoardRequest, WatchBoardResponse, WatchNoticesRequest,
    WatchNoticesResponse,
};
use boliche_runtime::{Reply, ReplyStream, without_repeats};
use futures_util::{Stream, StreamExt, stream};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_stream::wrappers::WatchStream;

use super::Service;
use crate::wire::status::status;

const SEND_EVERY: Duration = Duration::from_millis(500);

/// Time alone changes a state too, and a replica's notification can be lost.
const READ_EVERY: Duration = Duration::from_secs(5);

const RECONNECT_EVERY: Duration = Duration::from_millis(500);

impl Service {
    pub(super) async fn watch_board(self: &Arc<Self>, _: WatchBoardRequest) -> Reply<ReplyStream<WatchBoardResponse>> {
        let stirs = WatchStream::from_changes(self.stirred.subscribe()).map(Ok);
        let changes = stream::select(self.changes().await?, stirs);
        let (service, mut follower) = (self.clone(), JoinSet::new());
        follower.spawn(self.clone().watch_lanes());
        Ok(states(changes, move || {
            // It is stopped when the watch is dropped.
            let (service, _follower) = (service.clone(), &follower);
            async move { Ok(WatchBoardResponse { board: service.get_board(GetBoardRequest {}).await?.board }) }
        }))
    }

    pub(super) async fn watch_notices(
        self: &Arc<Self>,
        _: WatchNoticesRequest,
    ) -> Reply<ReplyStream<WatchNoticesResponse>> {
        let service = self.clone();
        Ok(states(self.changes().await?, move || {
            let service = service.clone();
            async move {
                let notices = service.get_notices(GetNoticesRequest {}).await?.notices;
                Ok(WatchNoticesResponse { notices })
            }
        }))
    }

    /// An item for each change to the records.
    async fn changes(&self) -> Reply<impl Stream<Item = Reply<()>> + Unpin + use<>> {
        let mut changes = self.records.store.watch_open().await.map_err(status)?;
        // The first item is only the present state.
        changes.next().await.transpose().map_err(status)?;
        Ok(changes.map(|change| change.map(drop).map_err(status)))
    }

    async fn watch_lanes(self: Arc<Self>) {
        loop {
            if let Ok(mut overviews) = self.lanes.watch_overview().await {
                while let Ok(Some(_)) = overviews.message().await {
                    self.stirred.send_replace(());
                }
                self.stirred.send_replace(());
            }
            sleep(RECONNECT_EVERY).await;
        }
    }
}

fn states<T, F>(
    mut changes: impl Stream<Item = Reply<()>> + Send + Unpin + 'static,
    read: impl Fn() -> F + Send + 'static,
) -> ReplyStream<T>
where
    T: Clone + PartialEq + Send + 'static,
    F: Future<Output = Reply<T>> + Send,
{
    without_repeats(try_stream! {
        loop {
            let reading = read();
            yield reading.await?;
            sleep(SEND_EVERY).await;
            if let Ok(Some(change)) = timeout(READ_EVERY, changes.next()).await {
                change?;
            }
        }
    })
}
