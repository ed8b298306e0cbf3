//! The rules, tested directly.

mod calendar;
mod lanes;
mod money;
mod seating;

use boliche_journal::Time;
use jiff::{Timestamp, tz::TimeZone};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

use super::*;

fn at(time: &str) -> Time {
    Time(time.parse::<Timestamp>().unwrap().as_microsecond())
}

fn calendar(zone: &str, editions: Vec<Edition>) -> Calendar {
    Calendar::new(TimeZone::get(zone).unwrap(), editions)
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
