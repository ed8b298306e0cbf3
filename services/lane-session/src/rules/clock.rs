//! A party's time. It follows from the times of events, so a restart changes nothing.

use std::time::Duration;

use boliche_journal::Time;

use super::{error::Error, numbers::MAX_MINUTES};

const MICROS_IN_A_MINUTE: i64 = 60_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    /// 0 if left open.
    pub(crate) minutes_bought: i32,
    /// By staff. It also stands while the party has no lane.
    pub(crate) stopped: bool,
    pub(crate) running_since: Option<Time>,
    /// Before `running_since`.
    used_micros: i64,
}

pub(crate) fn check_minutes(minutes: i32) -> Result<(), Error> {
    if (0..=MAX_MINUTES).contains(&minutes) { Ok(()) } else { Err(Error::MinutesBought) }
}

impl Clock {
    pub(super) fn new(minutes_bought: i32) -> Self {
        Self { minutes_bought, ..Self::default() }
    }

    /// The time used before it last began to run, or in all if it stands.
    pub(crate) fn used(&self) -> Duration {
        Duration::from_micros(self.used_micros.unsigned_abs())
    }

    /// When the minutes bought run out, while it is running.
    pub(crate) fn end(&self) -> Option<Time> {
        let Time(since) = self.running_since.filter(|_| self.minutes_bought > 0)?;
        Some(Time(since.saturating_add(self.bought_micros() - self.used_micros)))
    }

    pub(super) fn is_up(&self, now: Time) -> bool {
        self.minutes_bought > 0 && self.used_by(now) >= self.bought_micros()
    }

    pub(super) fn check_added(&self, minutes: i32) -> Result<(), Error> {
        let fits = minutes != 0 && check_minutes(self.minutes_bought.saturating_add(minutes)).is_ok();
        if fits { Ok(()) } else { Err(Error::MinutesAdded { bought: self.minutes_bought }) }
    }

    pub(super) fn set_running(&mut self, running: bool, now: Time) {
        if running != self.running_since.is_some() {
            (self.used_micros, self.running_since) = (self.used_by(now), running.then_some(now));
        }
    }

    /// A server's clock that is set back gives no time back that has been counted.
    fn used_by(&self, now: Time) -> i64 {
        let running = self.running_since.map_or(0, |since| now.0.saturating_sub(since.0).max(0));
        self.used_micros.saturating_add(running)
    }

    fn bought_micros(&self) -> i64 {
        i64::from(self.minutes_bought.max(0)) * MICROS_IN_A_MINUTE
    }
}
