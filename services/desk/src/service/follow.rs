//! Follows the lanes' feed for the takings, and the leagues' for their dates.

use std::sync::Arc;

use async_stream::try_stream;
use boliche_journal::{Batch, Entry, FeedError};
use boliche_journal_grpc::{feed_pages, lane_feed};
use boliche_proto::{
    lane::v1::{self as lane, EventKind},
    league::v1::{WatchDatesRequest, league_service_client::LeagueServiceClient},
};
use boliche_runtime::Channel;
use futures_util::Stream;
use prost::Message;

use super::{Service, takings::key};
use crate::records::Records;

impl Service {
    pub(super) async fn follow_feed(self: Arc<Self>) {
        self.takings().follow(|after| self.batches(after)).await;
    }

    pub(super) fn batches(&self, after: String) -> impl Stream<Item = Result<Batch, FeedError<String>>> {
        try_stream! {
            for await page in lane_feed(self.lanes.0.clone(), after) {
                let page = page?;
                yield Batch { entries: page.events.into_iter().filter_map(entry).collect(), cursor: page.cursor };
                // The next is asked for only once that one is stored.
                self.stirred.send_replace(());
            }
        }
    }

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

/// A party's entry spans its sessions, whose revisions cannot be compared, so the later in the feed wins.
fn entry(event: lane::Event) -> Option<Entry> {
    let (key, value) = match event.kind() {
        EventKind::SessionClosed | EventKind::PersonErased => {
            let usage = event.usage?;
            (key(usage.first_open_time?.into(), &usage.first_session_id), Some(usage.encode_to_vec()))
        }
        EventKind::SessionOpened if !event.previous_session_id.is_empty() => {
            (key(event.first_open_time?.into(), &event.first_session_id), None)
        }
        _ => return None,
    };
    Some(Entry { key, revision: 0, value })
}
