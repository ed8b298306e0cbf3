//! Follows the leagues' dates.

use std::sync::Arc;

use async_stream::try_stream;
use boliche_journal::{Batch, FeedError};
use boliche_proto::league::v1::{WatchDatesRequest, league_service_client::LeagueServiceClient};
use boliche_runtime::Channel;
use futures_util::Stream;

use super::Desk;
use crate::records::Records;

impl Desk {
    pub(super) async fn follow_leagues(self: Arc<Self>, leagues: Channel) {
        self.records.leagues().follow(|after| self.dates(leagues.clone(), after)).await;
    }

    fn dates(&self, leagues: Channel, after: String) -> impl Stream<Item = Result<Batch, FeedError<String>>> {
        let trouble = |status: tonic::Status| match status.code() {
            tonic::Code::OutOfRange => FeedError::OutOfRange,
            _ => FeedError::Unavailable(status.message().to_owned()),
        };
        try_stream! {
            let pages = LeagueServiceClient::new(leagues).watch_dates(WatchDatesRequest { after }).await;
            let mut pages = pages.map_err(trouble)?.into_inner();
            while let Some(page) = pages.message().await.map_err(trouble)? {
                yield Records::league_batch(page);
                self.stirred.send_replace(());
            }
        }
    }
}
