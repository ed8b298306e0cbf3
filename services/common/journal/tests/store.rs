//! The store under a model that has nothing to do with bowling: lockers, each of which holds the keys that it is told to.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

use std::{
    future::ready,
    sync::{
        Arc,
        atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
    },
};

use boliche_journal::*;
use futures_util::{StreamExt, future::join_all};
use uuid::Uuid;

/// An event is the keys held from now on, or "close". It counts its loads.
#[derive(Default)]
struct Lockers(AtomicUsize);

type Locker = Arc<Record<String>>;

impl Model for Lockers {
    const NAME: &'static str = "locker";
    const ON_DEMAND: bool = true;
    type Event = String;
    type State = String;
    type Fact = String;

    fn fold(_: Option<String>, stored: Stored<String>) -> Result<String, Damage> {
        Ok(stored.event)
    }

    async fn complete(&self, state: String) -> Result<String, Error> {
        self.0.fetch_add(1, Relaxed);
        Ok(state)
    }

    fn project(state: &String, _: Time) -> Projection {
        Projection {
            closed: state == "close",
            claims: state.split_whitespace().map(Into::into).collect(),
            ..Default::default()
        }
    }

    fn facts(_: Option<&Record<String>>, after: &Record<String>) -> Vec<Fact<String>> {
        vec![Fact { time: after.changed, message: after.whole().unwrap().clone() }]
    }
}

/// With a clock and ids that count.
async fn open(folder: &tempfile::TempDir) -> (Storage, Store<Lockers>) {
    let (ticks, ids) = (AtomicU32::new(0), AtomicU32::new(0));
    let storage = Storage::new(Database::Sqlite(folder.path().into()))
        .with_clock(move || Time(ticks.fetch_add(1, Relaxed).into()))
        .with_ids(move || Uuid::from_u128(ids.fetch_add(1, Relaxed).into()));
    let store = Store::open(&storage, Lockers::default()).await.unwrap();
    (storage, store)
}

async fn create(store: &Store<Lockers>, keys: &str) -> Result<Locker, Failure<()>> {
    store.create(&Conditions::default(), |_| ready(Ok((keys.to_owned(), keys.to_owned())))).await
}

async fn change(store: &Store<Lockers>, target: Target<'_>, keys: &str) -> Result<Locker, Failure<()>> {
    let decide = |_, _| ready(Ok(Decision::Apply(keys.to_owned(), keys.to_owned())));
    store.change(&Conditions::default(), target, |_| Ok(()), decide).await
}

#[tokio::test]
async fn a_record_gets_all_of_its_claims_or_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let (_, store) = open(&folder).await;
    let first = create(&store, "b").await.unwrap();
    assert!(matches!(create(&store, "a b").await, Err(Failure::Journal(Error::Claimed(key))) if key == "b"));
    assert!(matches!(change(&store, Target::Claim("a"), "").await, Err(Failure::Journal(Error::Unclaimed(_)))));

    assert_eq!(change(&store, Target::Claim("b"), "a").await.unwrap().id, first.id);
    create(&store, "b").await.unwrap();
    assert_eq!(store.holder("a").await.unwrap().unwrap().id, first.id);
    assert_eq!(store.feed("", 10).await.unwrap().facts, ["b", "a", "b"]);
}

#[tokio::test]
async fn the_same_clock_and_ids_give_the_same_records_and_cursors() {
    let run = async || {
        let folder = tempfile::tempdir().unwrap();
        let (_, store) = open(&folder).await;
        let id = create(&store, "a").await.unwrap().id.clone();
        let closed = change(&store, Target::Id(&id), "close").await.unwrap();
        assert_eq!((closed.opened, closed.closed), (Time(0), Some(Time(1))));
        (id, store.feed("", 10).await.unwrap().cursor)
    };
    assert_eq!(run().await, run().await);
}

#[tokio::test]
async fn records_are_loaded_when_asked_for_and_evicted_unless_watched() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, store) = open(&folder).await;
    let ids: Vec<_> =
        join_all((0..400).map(|_| create(&store, ""))).await.into_iter().map(|it| it.unwrap().id.clone()).collect();
    storage.close().await;
    assert!(matches!(create(&store, "").await, Err(Failure::Journal(Error::Stopping))));

    let (_, store) = open(&folder).await;
    let loads = || store.model().0.load(Relaxed);
    let mut watched = store.watch(&ids[0]).await.unwrap();
    assert_eq!((watched.next().await.unwrap().unwrap().revision, loads()), (1, 1));
    for id in ids.iter().flat_map(|id| [id, id]) {
        store.get(id).await.unwrap();
    }
    assert_eq!(loads(), 400);
    change(&store, Target::Id(&ids[0]), "close").await.unwrap();
    assert_eq!((watched.next().await.unwrap().unwrap().revision, loads()), (2, 400));
    assert!(watched.next().await.is_none());
    store.get(&ids[1]).await.unwrap();
    assert_eq!(loads(), 401);
}

#[tokio::test]
async fn a_consumer_keeps_the_highest_revision_of_each_key() {
    let folder = tempfile::tempdir().unwrap();
    let (_, store) = open(&folder).await;
    let (consumer, (applied, mut was_applied)) = (store.consumer("test"), tokio::sync::watch::channel(false));
    let entry =
        |key: &str, revision, value: Option<&str>| Entry { key: key.into(), revision, value: value.map(Into::into) };
    let read = |after: String| {
        applied.send_replace(!after.is_empty());
        let entries = vec![
            entry("a", 2, Some("new")),
            entry("a", 1, Some("old")),
            entry("b", 2, None),
            entry("b", 1, Some("old")),
        ];
        futures_util::stream::iter([Ok::<_, FeedError<String>>(Batch { entries, cursor: "end".into() })])
    };
    tokio::select! {
        () = consumer.follow(read) => panic!("it stopped following"),
        _ = was_applied.wait_for(|applied| *applied) => {}
    }
    assert_eq!(consumer.entries("", "~", 10).await.unwrap(), [("a".into(), "new".into())]);
}
