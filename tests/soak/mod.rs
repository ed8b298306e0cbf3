//! A crowd bowls, runs a league and a desk, watches and reads the feed, while plain processes fail at random, as a
//! seed decides.

mod faults;
mod venue;

use std::{collections::BTreeMap, env, fmt::Debug, str::FromStr, time::Instant};

use rand::{SeedableRng, rngs::StdRng};

use self::venue::Venue;
use crate::{
    crowd::{Crowd, Totals},
    support::Postgres,
};

const LANES: i32 = 4;

// The crowd has a thread of its own, since the test's thread blocks on processes.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn on_sqlite() {
    soak(None, 12).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    soak(Some(Postgres::new()), 22).await;
}

async fn soak(postgres: Option<Postgres>, default_faults: usize) {
    let (seed, count) = (setting("BOLICHE_SOAK_SEED", 300), setting("BOLICHE_SOAK_FAULTS", default_faults));
    let _reminder = SeedReminder(seed, count);
    let (began, mut random) = (Instant::now(), StdRng::seed_from_u64(seed));
    let mut venue = Venue::start(postgres).await;
    let mut crowd = Crowd::arrive(vec![venue.gateway.channel()], LANES, seed).await;
    crowd.goes_on(2, "before any fault").await;

    let mut caused = BTreeMap::new();
    for (number, fault) in (1..).zip(faults::plan(venue.postgres.is_some(), count, &mut random)) {
        eprintln!("{:7.1} s: fault {number}, {fault:?}", began.elapsed().as_secs_f64());
        fault.cause(&mut venue, &mut crowd, &mut random).await;
        venue.is_healthy_again().await;
        // The first reply may have been on its way before the fault.
        crowd.goes_on(2, &format!("after fault {number}, {fault:?}")).await;
        crowd.league_goes_on(&format!("after fault {number}, {fault:?}")).await;
        *caused.entry(fault).or_insert(0) += 1;
    }

    let client = crowd.client.clone();
    let Totals { sessions, matches, balls, feed_events } = crowd.leave_and_check().await;
    venue.stop_and_check_the_data().await;

    eprintln!("seed {seed}: {count} faults in {} s", began.elapsed().as_secs());
    caused.iter().for_each(|(fault, times)| eprintln!("{times:7} {fault:?}"));
    eprintln!("{sessions} sessions, {matches} matches, {balls} balls, {feed_events} feed events");
    client.refusals.lock().unwrap().iter().for_each(|((_, reason), times)| eprintln!("{times:7} {reason}"));
}

fn setting<T: FromStr<Err: Debug>>(name: &str, default: T) -> T {
    env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// Says how to repeat a soak that fails. It is dropped last, so that this comes after the servers' logs.
struct SeedReminder(u64, usize);

impl Drop for SeedReminder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("to repeat this soak: BOLICHE_SOAK_SEED={} BOLICHE_SOAK_FAULTS={}", self.0, self.1);
        }
    }
}
