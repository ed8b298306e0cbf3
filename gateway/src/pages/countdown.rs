//! A party's time left, as the page is rendered. `countdown.js` carries on from there, by the same rules.

use std::time::{Duration, SystemTime};

use boliche_proto::lane::v1::Clock;

use super::text::Lang;

const MINUTE_MS: i64 = 60_000;
const WARNING_MS: i64 = 5 * MINUTE_MS;

#[derive(Clone, Copy)]
pub(super) struct Countdown {
    /// Negative in overtime.
    pub(super) left_ms: i64,
    pub(super) running: bool,
}

impl Countdown {
    /// `None` if the party bought no time.
    pub(super) fn of(clock: &Option<Clock>) -> Option<Self> {
        Self::at(clock.as_ref()?, SystemTime::now())
    }

    fn at(clock: &Clock, now: SystemTime) -> Option<Self> {
        let before = clock.used.and_then(|used| Duration::try_from(used).ok()).unwrap_or_default();
        let since = clock.run_start_time.and_then(|start| now.duration_since(start.try_into().ok()?).ok());
        let used_ms = before.saturating_add(since.unwrap_or_default()).as_millis().try_into().unwrap_or(i64::MAX);
        let left_ms = (i64::from(clock.minutes_bought) * MINUTE_MS).saturating_sub(used_ms);
        (clock.minutes_bought > 0).then_some(Self { left_ms, running: clock.run_start_time.is_some() })
    }

    pub(super) fn is_up(self) -> bool {
        self.left_ms <= 0
    }

    /// What the styles go by.
    pub(super) fn phase(self) -> &'static str {
        match self.left_ms {
            _ if self.is_up() => "up",
            _ if !self.running => "stopped",
            ..=WARNING_MS => "ending",
            _ => "running",
        }
    }

    /// Such as `1:02:03`, `4:59`, or `+0:30` in overtime.
    pub(super) fn digits(self) -> String {
        let ms = self.left_ms.unsigned_abs();
        let (sign, all) = if self.is_up() { ("+", ms / 1000) } else { ("", ms.div_ceil(1000)) };
        match (all / 3600, all / 60 % 60, all % 60) {
            (0, minutes, seconds) => format!("{sign}{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{sign}{hours}:{minutes:02}:{seconds:02}"),
        }
    }

    pub(super) fn label(self, lang: &Lang) -> String {
        match self.running {
            _ if self.is_up() => lang.countdown_up(),
            true => lang.countdown_left(),
            false => lang.countdown_stopped(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(minutes_bought: i32, used: i64, running_for_ms: Option<u64>) -> Option<String> {
        let used = Some(prost_types::Duration { seconds: used, nanos: 0 });
        let run_start_time = running_for_ms.map(|_| prost_types::Timestamp { seconds: 1000, nanos: 0 });
        let clock = Clock { minutes_bought, used, run_start_time, stopped: run_start_time.is_none() };
        let now = SystemTime::UNIX_EPOCH + Duration::from_millis(1_000_000 + running_for_ms.unwrap_or(99_000));
        let countdown = Countdown::at(&clock, now)?;
        Some(format!("{} {}", countdown.digits(), countdown.phase()))
    }

    #[test]
    fn it_counts_down_warns_at_five_minutes_and_goes_into_overtime() {
        assert_eq!(shown(90, 0, Some(1)).unwrap(), "1:30:00 running");
        assert_eq!(shown(10, 240, Some(59_999)).unwrap(), "5:01 running");
        assert_eq!(shown(10, 240, Some(60_000)).unwrap(), "5:00 ending");
        assert_eq!(shown(10, 599, Some(999)).unwrap(), "0:01 ending");
        assert_eq!(shown(10, 599, Some(1000)).unwrap(), "+0:00 up");
        assert_eq!(shown(10, 600, Some(61_500)).unwrap(), "+1:01 up");
    }

    #[test]
    fn a_clock_that_stands_keeps_its_time_and_one_without_minutes_is_not_shown() {
        assert_eq!(shown(10, 480, None).unwrap(), "2:00 stopped");
        assert_eq!(shown(10, 630, None).unwrap(), "+0:30 up");
        assert_eq!(shown(0, 480, Some(1)), None);
    }
}
