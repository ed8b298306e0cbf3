//! The lanes' feed, in the terms of a [`Consumer`](boliche_journal::Consumer).

use boliche_journal::FeedError;
use boliche_proto::lane::v1::{WatchEventsRequest, WatchEventsResponse, feed_service_client::FeedServiceClient};
use boliche_runtime::Channel;
use futures_util::{Stream, TryFutureExt, TryStreamExt};
use tonic::{Code, Response};

/// The pages after a cursor, as they come. Each is to be mapped to a [`Batch`](boliche_journal::Batch).
pub fn lane_feed(lanes: Channel, after: String) -> impl Stream<Item = Result<WatchEventsResponse, FeedError<String>>> {
    let pages = async { FeedServiceClient::new(lanes).watch_events(WatchEventsRequest { after }).await };
    pages.map_ok(Response::into_inner).try_flatten_stream().map_err(|status| match status.code() {
        Code::OutOfRange => FeedError::OutOfRange,
        _ => FeedError::Unavailable(status.message().to_owned()),
    })
}
