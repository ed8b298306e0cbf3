//! Another service's feed, in the terms of a [`Consumer`](boliche_journal::Consumer).

use boliche_journal::FeedError;
use futures_util::{Stream, TryFutureExt, TryStreamExt};
use tonic::{Code, Response, Status, Streaming};

/// The pages that a watch of a feed gives. Each is to be mapped to a [`Batch`](boliche_journal::Batch).
pub fn feed_pages<T>(
    watch: impl Future<Output = Result<Response<Streaming<T>>, Status>>,
) -> impl Stream<Item = Result<T, FeedError<String>>> {
    watch.map_ok(Response::into_inner).try_flatten_stream().map_err(|status| match status.code() {
        Code::OutOfRange => FeedError::OutOfRange,
        _ => FeedError::Unavailable(status.message().to_owned()),
    })
}
