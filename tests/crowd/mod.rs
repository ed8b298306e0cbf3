//! Clients that bowl, race for lanes, retry, watch and read the feed, and keep a record of what they were told.
//!
//! The compose test and the soak cause faults under this crowd, and then check the same guarantees.

mod client;
mod feed;
mod guarantees;
mod party;
mod watchers;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use futures_util::future::try_join_all;
use rand::{SeedableRng, rngs::StdRng};
use tokio::{
    task::{JoinHandle, JoinSet},
    time::timeout,
};
use tonic::transport::Channel;

use self::{client::Client, feed::Reader, party::Visit, watchers::LaneStream};
use crate::support::{WAIT_LIMIT, until};

pub(crate) struct Crowd {
    pub(crate) client: Arc<Client>,
    lanes: Vec<Arc<Lane>>,
    bowlers: Vec<JoinHandle<Vec<Visit>>>,
    readers: [Arc<Reader>; 2],
    /// The lanes' watchers and the feed's readers, which run until this is dropped.
    followers: JoinSet<()>,
    /// The end of the feed when `goes_on` last looked.
    feed_cursor: String,
    feed_length: usize,
}

/// What the clients of one lane share.
#[derive(Default)]
struct Lane {
    number: i32,
    /// No further party comes.
    closing: AtomicBool,
    /// The balls acknowledged so far.
    balls: AtomicUsize,
    streams: Mutex<Vec<LaneStream>>,
}

/// How much was checked.
pub(crate) struct Totals {
    pub(crate) sessions: usize,
    pub(crate) balls: usize,
    pub(crate) feed_events: usize,
}

impl Crowd {
    /// Sets the clients going. The seed decides what each party does.
    pub(crate) fn arrive(gateways: Vec<Channel>, lanes: i32, seed: u64) -> Self {
        let (client, mut random) = (Arc::new(Client::new(gateways)), StdRng::seed_from_u64(seed));
        let lanes: Vec<_> = (1..=lanes).map(|number| Arc::new(Lane { number, ..Lane::default() })).collect();
        let (mut bowlers, mut followers) = (Vec::new(), JoinSet::new());
        for lane in &lanes {
            bowlers.push(tokio::spawn(party::race(client.clone(), lane.clone(), StdRng::from_rng(&mut random))));
            followers.spawn(watchers::watch_lane(client.clone(), lane.clone()));
        }
        let readers: [Arc<Reader>; 2] = Default::default();
        followers.spawn(readers[0].clone().poll(client.clone(), StdRng::from_rng(&mut random)));
        followers.spawn(readers[1].clone().watch(client.clone(), random));
        Self { client, lanes, bowlers, readers, followers, feed_cursor: String::new(), feed_length: 0 }
    }

    /// Waits until every lane has this many new balls, and every reader has all that the feed then holds.
    pub(crate) async fn goes_on(&mut self, balls: usize, when: &str) {
        let bowled = || self.lanes.iter().map(|lane| lane.balls.load(Relaxed));
        let before: Vec<_> = bowled().collect();
        until(&format!("bowling goes on {when}"), async || {
            // A wrong refusal would be retried for ever, so it is best reported now.
            guarantees::callers_saw_only_documented_codes(&self.client);
            bowled().zip(&before).all(|(now, before)| now >= before + balls)
        })
        .await;
        self.feed_length += feed::read_to_the_end(&self.client, &mut self.feed_cursor).await.len();
        let caught_up = async || self.readers.iter().all(|reader| reader.count() >= self.feed_length);
        until(&format!("the feed's readers catch up {when}"), caught_up).await;
    }

    /// Lets the parties finish, and checks every guarantee against what the venue then holds.
    pub(crate) async fn leave_and_check(self) -> Totals {
        let Self { client, lanes, bowlers, readers, mut followers, .. } = self;
        lanes.iter().for_each(|lane| lane.closing.store(true, Relaxed));
        let finished = timeout(WAIT_LIMIT, try_join_all(bowlers)).await;
        guarantees::callers_saw_only_documented_codes(&client);
        let visits = finished.expect("a party or its watcher never finished").unwrap();
        let visits: Vec<_> = visits.into_iter().flatten().collect();

        guarantees::every_change_is_stored_once_and_in_order(&client, &visits).await;
        guarantees::no_lane_had_two_open_sessions(&client, &visits).await;
        guarantees::watchers_never_go_back_and_end_on_the_final_state(&lanes, &visits).await;
        let events = feed::read_to_the_end(&client, &mut String::new()).await;
        guarantees::every_reader_got_the_same_feed(&readers, &events).await;
        let feed_events = events.len();
        guarantees::the_feed_gives_exactly_the_finished_lines(&client, &visits, events).await;
        guarantees::callers_saw_only_documented_codes(&client);
        assert!(followers.try_join_next().is_none(), "a watcher or a reader has failed");
        followers.shutdown().await;

        let balls = lanes.iter().map(|lane| lane.balls.load(Relaxed)).sum();
        Totals { sessions: visits.len(), balls, feed_events }
    }
}
