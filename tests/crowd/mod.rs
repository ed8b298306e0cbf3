//! Clients that bowl, race for lanes, run a league night and a desk, retry, watch and read the feed, and keep a record of
//! what they were told.
//!
//! The compose test and the soak cause faults under this crowd, and then check the same guarantees.

mod cashier;
mod client;
mod feed;
mod guarantees;
mod night;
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

use self::{cashier::Cashier, client::Client, feed::Reader, night::Night, party::Visit, watchers::LaneStream};
use crate::support::{Bowlers, WAIT_LIMIT, figures_equal_the_balls, new_bowler, until};

pub(crate) struct Crowd {
    pub(crate) client: Arc<Client>,
    lanes: Vec<Arc<Lane>>,
    bowlers: Vec<JoinHandle<Vec<Visit>>>,
    /// The odd lane of the league's pair, which comes after the others.
    pair: Arc<Lane>,
    league: JoinHandle<Vec<Night>>,
    /// Of those who bowl in it.
    bowler_ids: Vec<String>,
    cashier: Cashier,
    readers: [Arc<Reader>; 2],
    /// The lanes' watchers, the feed's readers and the cashier, which run until this is dropped.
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
    pub(crate) matches: usize,
    pub(crate) balls: usize,
    pub(crate) feed_events: usize,
}

impl Crowd {
    /// Sets the clients going, on an even number of lanes and one more pair. The seed decides what each party does.
    pub(crate) async fn arrive(gateways: Vec<Channel>, lanes: i32, seed: u64) -> Self {
        let (client, mut random) = (Arc::new(Client::new(gateways)), StdRng::seed_from_u64(seed));
        let cashier = Cashier::set_prices(client.clone()).await;
        let mut bowler_ids = Vec::new();
        for name in ["Ana", "Bia", "Caio", "Davi"] {
            bowler_ids.push(new_bowler(&Bowlers::new(client.gateway()), name).await);
        }
        let pair = Arc::new(Lane { number: lanes + 1, ..Lane::default() });
        let league =
            tokio::spawn(night::bowl(client.clone(), pair.clone(), bowler_ids.clone(), StdRng::from_rng(&mut random)));
        let lanes: Vec<_> = (1..=lanes).map(|number| Arc::new(Lane { number, ..Lane::default() })).collect();
        let (mut bowlers, mut followers) = (Vec::new(), JoinSet::new());
        for lane in &lanes {
            bowlers.push(tokio::spawn(party::race(client.clone(), lane.clone(), StdRng::from_rng(&mut random))));
            followers.spawn(watchers::watch_lane(client.clone(), lane.clone()));
        }
        let readers: [Arc<Reader>; 2] = Default::default();
        followers.spawn(readers[0].clone().poll(client.clone(), StdRng::from_rng(&mut random)));
        followers.spawn(readers[1].clone().watch(client.clone(), random));
        followers.spawn(cashier.clone().take_payments());
        Self {
            client,
            lanes,
            bowlers,
            pair,
            league,
            bowler_ids,
            cashier,
            readers,
            followers,
            feed_cursor: String::new(),
            feed_length: 0,
        }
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

    /// The same for the league's pair, where a match can start only while the league service runs.
    pub(crate) async fn league_goes_on(&self, when: &str) {
        let before = self.pair.balls.load(Relaxed);
        until(&format!("the league bowls on {when}"), async || self.pair.balls.load(Relaxed) > before + 1).await;
    }

    /// Lets the parties finish, and checks every guarantee against what the venue then holds.
    pub(crate) async fn leave_and_check(self) -> Totals {
        let Self { client, lanes, bowlers, pair, league, bowler_ids, cashier, readers, mut followers, .. } = self;
        lanes.iter().chain([&pair]).for_each(|lane| lane.closing.store(true, Relaxed));
        let finished = timeout(WAIT_LIMIT, try_join_all(bowlers)).await;
        guarantees::callers_saw_only_documented_codes(&client);
        let visits = finished.expect("a party or its watcher never finished").unwrap();
        let visits: Vec<_> = visits.into_iter().flatten().collect();
        let nights = timeout(WAIT_LIMIT, league).await.expect("a match never finished").unwrap();
        let matches = Vec::from_iter(nights.iter().flat_map(|night| night.sessions.clone()));

        guarantees::every_change_is_stored_once_and_in_order(&client, &visits).await;
        guarantees::no_lane_had_two_open_sessions(&client, &visits, &matches).await;
        guarantees::watchers_never_go_back_and_end_on_the_final_state(&lanes, &visits).await;
        let mut events = feed::read_to_the_end(&client, &mut String::new()).await;
        guarantees::every_reader_got_the_same_feed(&readers, &events).await;
        let feed_events = events.len();
        events.retain(|event| !matches.contains(&event.session_id));
        guarantees::the_feed_gives_exactly_the_finished_lines(&client, &visits, events).await;
        for night in &nights {
            night.has_the_standings_of_the_stored_balls(&client).await;
        }
        let games =
            figures_equal_the_balls(client.gateway(), &Vec::from_iter(bowler_ids.iter().map(String::as_str))).await;
        assert!(usize::try_from(games).unwrap() >= 3 * matches.len(), "at most one bowler is absent from a match");
        cashier.has_the_takings_of_the_stored_balls(&visits, matches.len()).await;
        guarantees::callers_saw_only_documented_codes(&client);
        assert!(followers.try_join_next().is_none(), "a watcher, a reader or the cashier has failed");
        followers.shutdown().await;

        let balls = lanes.iter().chain([&pair]).map(|lane| lane.balls.load(Relaxed)).sum();
        Totals { sessions: visits.len(), matches: matches.len(), balls, feed_events }
    }
}
