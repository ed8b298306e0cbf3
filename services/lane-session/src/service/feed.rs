//! `FeedService`.

use std::sync::Arc;

use boliche_journal::{FeedPage, Store, WATCH_PAGE_SIZE};
use boliche_journal_grpc::{page_size, replies};
use boliche_proto::lane::v1::{feed_service_server::FeedService, *};
use boliche_runtime::ReplyStream;
use tonic::{Request, Response, Status};

use crate::{model::Sessions, wire::status::status};

pub(crate) struct Feed {
    pub(crate) store: Arc<Store<Sessions>>,
}

#[tonic::async_trait]
impl FeedService for Feed {
    type WatchEventsStream = ReplyStream<WatchEventsResponse>;

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Result<Response<ListEventsResponse>, Status> {
        let asked = request.get_ref();
        let page = self.store.feed(&asked.after, page_size(asked.page_size)?).await.map_err(status)?;
        Ok(Response::new(ListEventsResponse { events: page.facts, cursor: page.cursor }))
    }

    async fn watch_events(
        &self,
        request: Request<WatchEventsRequest>,
    ) -> Result<Response<Self::WatchEventsStream>, Status> {
        let pages = self.store.watch_feed(&request.get_ref().after, WATCH_PAGE_SIZE).await.map_err(status)?;
        let reply = |FeedPage { facts, cursor }| Ok(WatchEventsResponse { events: facts, cursor });
        Ok(Response::new(replies::<Sessions, _, _>(pages, reply)))
    }
}
