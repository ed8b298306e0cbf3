//! Readers of the feed, which resume by cursor.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{Arc, Mutex},
};

use boliche_proto::lane::v1::{Event, ListEventsRequest, WatchEventsRequest, feed_service_client::FeedServiceClient};
use prost::Message;
use rand::{RngExt, rngs::StdRng};
use tokio::time::sleep;

use super::client::{Client, PAUSE};

#[derive(Default)]
pub(super) struct Reader {
    /// The digest of each event that it was sent.
    pub(super) heard: Mutex<Vec<u64>>,
}

impl Reader {
    /// Calls `ListEvents` for ever. Its pages are small, so that some end between two events of one change.
    pub(super) async fn poll(self: Arc<Self>, client: Arc<Client>, mut random: StdRng) {
        let mut after = String::new();
        loop {
            let page = client.call(&ListEventsRequest { after, page_size: random.random_range(1..8) }).await;
            self.hear(&page.events);
            after = page.cursor;
            if page.events.is_empty() {
                sleep(PAUSE).await;
            }
        }
    }

    /// Follows `WatchEvents` for ever, and hangs up now and then.
    pub(super) async fn watch(self: Arc<Self>, client: Arc<Client>, mut random: StdRng) {
        let mut after = String::new();
        loop {
            let follow = async {
                let request = WatchEventsRequest { after: after.clone() };
                let mut stream = FeedServiceClient::new(client.gateway()).watch_events(request).await?.into_inner();
                for _ in 0..random.random_range(1..100) {
                    let page = stream.message().await?.expect("the feed's watch has no end");
                    self.hear(&page.events);
                    after = page.cursor;
                }
                Ok(())
            };
            if let Err(status) = follow.await {
                client.note(status).await;
            }
        }
    }

    pub(super) fn count(&self) -> usize {
        self.heard.lock().unwrap().len()
    }

    fn hear(&self, events: &[Event]) {
        self.heard.lock().unwrap().extend(events.iter().map(digest));
    }
}

/// The events after a cursor, which it moves on.
pub(super) async fn read_to_the_end(client: &Client, cursor: &mut String) -> Vec<Event> {
    let mut events = Vec::new();
    loop {
        let page = client.read(&ListEventsRequest { after: cursor.clone(), page_size: 500 }).await;
        if page.events.is_empty() {
            return events;
        }
        events.extend(page.events);
        *cursor = page.cursor;
    }
}

/// Stands for a whole event, so that a long soak needs little memory.
pub(super) fn digest(event: &Event) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(event.encode_to_vec())
}
