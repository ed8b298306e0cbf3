//! `FeedService`.

use boliche_journal::{FeedPage, WATCH_PAGE_SIZE};
use boliche_journal_grpc::{page_size, replies};
use boliche_runtime::{Reply, ReplyStream};
use tonic::{Request, Response};

use super::Service;
use crate::{
    api::{feed_service_server::FeedService, *},
    model::Sessions,
    wire::status::status,
};

#[tonic::async_trait]
impl FeedService for Service {
    type WatchEventsStream = ReplyStream<WatchEventsResponse>;

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Reply<Response<ListEventsResponse>> {
        let asked = request.get_ref();
        let page = self.store.feed(&asked.after, page_size(asked.page_size)?).await.map_err(status)?;
        Ok(Response::new(ListEventsResponse { events: page.facts, cursor: page.cursor }))
    }

    async fn watch_events(&self, request: Request<WatchEventsRequest>) -> Reply<Response<Self::WatchEventsStream>> {
        let pages = self.store.watch_feed(&request.get_ref().after, WATCH_PAGE_SIZE).await.map_err(status)?;
        let reply = |FeedPage { facts, cursor }| Ok(WatchEventsResponse { events: facts, cursor });
        Ok(Response::new(replies::<Sessions, _, _>(pages, reply)))
    }
}
