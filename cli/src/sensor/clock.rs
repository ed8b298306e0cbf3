//! The time since this machine started. Nobody sets it, so it is right even where the time of day is not.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use uuid::Uuid;

/// Where Linux does not say when it started, each run counts as a boot of its own.
#[derive(Clone)]
pub(super) struct Clock {
    /// Uptimes can be compared only within one boot.
    pub(super) boot: String,
    started: Instant,
    /// The uptime at `started`, with the time that the machine has slept since.
    base: Arc<AtomicI64>,
}

impl Clock {
    pub(super) fn start() -> Self {
        let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok().filter(|_| system_uptime().is_some());
        let boot = boot.unwrap_or_else(|| Uuid::now_v7().to_string());
        let clock = Self { boot, started: Instant::now(), base: Arc::default() };
        // The system's uptime moves every 10 ms, and a reading just after that is the truest.
        for _ in 0..11 {
            clock.uptime();
            thread::sleep(Duration::from_millis(1));
        }
        clock
    }

    /// In microseconds. It never goes back.
    pub(super) fn uptime(&self) -> i64 {
        let (system, elapsed) = (system_uptime().unwrap_or(0), micros(self.started.elapsed()));
        let base = system.saturating_sub(elapsed);
        self.base.fetch_max(base, Relaxed).max(base).saturating_add(elapsed)
    }
}

fn system_uptime() -> Option<i64> {
    let seconds = fs::read_to_string("/proc/uptime").ok()?.split(' ').next()?.parse().ok()?;
    Duration::try_from_secs_f64(seconds).ok().map(micros)
}

fn micros(time: Duration) -> i64 {
    i64::try_from(time.as_micros()).unwrap_or(i64::MAX)
}

/// The venue's time at uptime 0, given that its clock showed `time` between the uptimes `asked` and `answered`. What was
/// `known` stays as far as it fits, so a slow answer spoils nothing, and a clock that drifts or is set is followed.
pub(super) fn boot_time(known: Option<i64>, time: i64, asked: i64, answered: i64) -> i64 {
    let (earliest, latest) = (time.saturating_sub(answered), time.saturating_sub(asked));
    known.map_or(earliest, |known| known.min(latest).max(earliest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_answer_changes_nothing_and_a_venue_clock_that_is_set_is_followed() {
        assert_eq!(boot_time(None, 1_105, 100, 110), 995);
        assert_eq!(boot_time(Some(995), 1_201, 200, 202), 999);
        assert_eq!(boot_time(Some(999), 1_310, 300, 900), 999);
        assert_eq!(boot_time(Some(999), 1_501, 1_000, 1_002), 501);
    }
}
