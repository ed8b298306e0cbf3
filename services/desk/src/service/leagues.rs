//! Follows the leagues' dates.

use std::sync::Arc;

use async_stream::try_stream;
use boliche_journal::{Batch, FeedError};
use boliche_journal_grpc::feed_pages;
use boliche_proto::league::v1::{WatchDatesRequest, league_service_client::LeagueServiceClient};
use boliche_runtime::Channel;
use futures_util::Stream;

use super::Desk;
use crate::records::Records;

impl Desk {
    pub(super) async fn follow_leagues(self: Arc<Self>, leagues: Channel) {
        self.records.leagues().follow(|after| self.dates(leagues.clone(), after)).await;
    }

    pub(super) fn dates(
        &self,
        leagues: Channel,
        after: String,
    ) -> impl Stream<Item = Result<Batch, FeedError<String>>> {
        let watch = async { LeagueServiceClient::new(leagues).watch_dates(WatchDatesRequest { after }).await };
        try_stream! {
            for await page in feed_pages(watch) {
                yield Records::league_batch(page?);
                self.stirred.send_replace(());
            }
        }
    }
}
