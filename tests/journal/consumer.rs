//! The journal's consumer, following the lanes' feed as another service would.

use std::sync::Mutex;

use boliche_journal::{Batch, Consumer, Damage, Entry, FeedError, Model, Projection, Storage, Store, Stored, Time};
use boliche_proto::lane::v1::{feed_service_client::FeedServiceClient, *};
use futures_util::{Stream, TryFutureExt, TryStreamExt, future::join_all};
use tonic::{Code, Status, transport::Channel};

use crate::support::{Data, Party, Server, eventually, read_feed};

on_both_kinds_of_data!(replicas_of_a_consumer_hold_the_finished_lines_through_outages_and_restores);

/// A service with no records of its own.
struct Totals;

impl Model for Totals {
    const NAME: &'static str = "total";
    type Event = ();
    type State = ();
    type Fact = ();

    fn fold(_: Option<()>, _: Stored<()>) -> Result<(), Damage> {
        Ok(())
    }

    fn project((): &(), _: Time) -> Projection {
        Projection::default()
    }
}

fn batches(
    mut source: FeedServiceClient<Channel>,
    after: String,
) -> impl Stream<Item = Result<Batch, FeedError<Status>>> {
    let entry = |event: Event| {
        let (is_finished, line) = (event.kind() == EventKind::LineFinished, event.line?);
        let key = format!("{}/{}/{}", event.session_id, event.game, line.player_id);
        Some(Entry { key, revision: event.revision, value: is_finished.then(|| line.total.to_string().into()) })
    };
    let pages = async move { source.watch_events(WatchEventsRequest { after }).await.map(|pages| pages.into_inner()) };
    pages
        .try_flatten_stream()
        .map_ok(move |page| Batch { entries: page.events.into_iter().filter_map(entry).collect(), cursor: page.cursor })
        .map_err(
            |status| {
                if status.code() == Code::OutOfRange { FeedError::OutOfRange } else { FeedError::Unavailable(status) }
            },
        )
}

async fn holds(consumer: &Consumer, source: &Server, totals: &[&str]) {
    let end = read_feed(source, "").await.1;
    eventually("the consumer has caught up", async || (consumer.cursor().await.unwrap() == end).then_some(())).await;
    let entries = consumer.entries("", "~", 100).await.unwrap();
    assert_eq!(Vec::from_iter(entries.iter().map(|(_, total)| str::from_utf8(total).unwrap())), totals);
}

async fn replicas_of_a_consumer_hold_the_finished_lines_through_outages_and_restores(data: Data) {
    let (venue, backup) = (Data::sqlite(), tempfile::tempdir().unwrap());
    let (mut source, backup) = (venue.serve(), backup.path().to_str().unwrap());
    let store = Store::open(&Storage::new(data.database()), Totals).await.unwrap();
    let (consumer, feed, starts) = (store.consumer("totals"), source.feed(), Mutex::new(Vec::new()));
    let read = |after: String| {
        starts.lock().unwrap().push(after.clone());
        batches(feed.clone(), after)
    };
    let play = async {
        let mut ana = Party::open(source.lanes(), 1, &["Ana"], &[10; 12]).await;
        holds(&consumer, &source, &["300"]).await;
        assert_eq!(venue.run(&["backup", backup]).code, Some(0));

        ana.undo_roll(Default::default()).await.unwrap();
        Party::open(source.lanes(), 2, &["Bob"], &[1; 20]).await;
        holds(&consumer, &source, &["20"]).await;
        starts.lock().unwrap().clear();
        source.restart();
        Party { client: source.lanes(), ..ana }.bowl(&[9]).await;
        holds(&consumer, &source, &["299", "20"]).await;
        assert!(!starts.lock().unwrap().contains(&String::new()), "it started again with no need");

        // Ana's line comes back at a lower revision, and Bob's was never bowled.
        source.kill();
        assert_eq!(venue.run(&["restore", backup]).code, Some(0));
        source.restart();
        Party::open(source.lanes(), 2, &["Cleo"], &[2; 20]).await;
        holds(&consumer, &source, &["300", "40"]).await;
    };
    tokio::select! {
        _ = join_all([consumer.follow(read), consumer.follow(read)]) => panic!("it stopped following"),
        () = play => {}
    }
}
