//! The lane service, for those that call it and follow its feed.

use std::time::Duration;

use boliche_journal::FeedError;
use boliche_proto::lane::v1::{WatchEventsRequest, WatchEventsResponse, feed_service_client::FeedServiceClient};
use boliche_runtime::{Channel, is_retryable, refusal};
use futures_util::Stream;
use tokio::time::timeout;
use tonic::{Code, Response, Status};

use crate::feed::feed_pages;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// The pages of the lanes' feed after a cursor, as they come.
pub fn lane_feed(lanes: Channel, after: String) -> impl Stream<Item = Result<WatchEventsResponse, FeedError<String>>> {
    feed_pages(async { FeedServiceClient::new(lanes).watch_events(WatchEventsRequest { after }).await })
}

/// The reply to a call to the lanes, or their refusal. Any failure that may pass is `LANES_UNAVAILABLE`.
pub async fn lane_answer<T>(call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T, Status> {
    match timeout(ANSWER_TIMEOUT, call).await {
        Ok(Ok(response)) => Ok(response.into_inner()),
        Ok(Err(status)) if !is_retryable(&status) => Err(status),
        _ => {
            let message =
                "this needs the lane service, which is unavailable; it is safe to retry with the same request_id";
            Err(refusal(Code::Unavailable, "LANES_UNAVAILABLE", message))
        }
    }
}
