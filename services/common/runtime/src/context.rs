//! What a call hands on to the calls that it makes: its deadline, its trace and its actor.

use std::time::Duration;

use futures_util::FutureExt;
use http::{HeaderMap, HeaderName, HeaderValue};
use tokio::time::Instant;

use crate::{caller::ACTOR, telemetry::Trace};

const TIMEOUT: HeaderName = HeaderName::from_static("grpc-timeout");

tokio::task_local! {
    static CURRENT: Context;
}

#[derive(Clone)]
pub(crate) struct Context {
    /// The caller's own deadline, if it gave one.
    pub(crate) deadline: Option<Instant>,
    pub(crate) trace: Trace,
    /// `None` for staff without a name.
    pub(crate) actor: Option<HeaderValue>,
}

/// Who is behind the call being served: a key's name, `staff` or `guest`. Empty outside of any call.
pub fn actor() -> String {
    let name = |context: &Context| {
        String::from_utf8_lossy(context.actor.as_ref().map_or(b"staff", HeaderValue::as_bytes)).into_owned()
    };
    CURRENT.try_with(name).unwrap_or_default()
}

impl Context {
    pub(crate) fn scope<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, work)
    }

    /// Has `work` keep the context of the call being served, if there is one, when it moves to another thread.
    pub(crate) fn carry<F: Future>(work: F) -> impl Future<Output = F::Output> {
        match CURRENT.try_with(Clone::clone) {
            Ok(context) => context.scope(work).left_future(),
            Err(_) => work.right_future(),
        }
    }

    /// Writes the context of the call being served, if there is one, into an outgoing call.
    pub(crate) fn hand_on(headers: &mut HeaderMap) {
        CURRENT.try_with(|context| context.write(headers)).ok();
    }

    fn write(&self, headers: &mut HeaderMap) {
        self.trace.write(headers);
        headers.extend(self.actor.clone().map(|actor| (ACTOR, actor)));
        if let Some(deadline) = self.deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            headers.extend(encode_timeout(left).map(|value| (TIMEOUT, value)));
        }
    }
}

/// Reads `grpc-timeout`: up to eight digits and a unit.
pub(crate) fn timeout(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(TIMEOUT)?.to_str().ok().filter(|text| text.len() <= 9)?;
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let count = digits.parse::<u64>().ok()?;
    match unit {
        "H" => Some(Duration::from_secs(count * 3600)),
        "M" => Some(Duration::from_secs(count * 60)),
        "S" => Some(Duration::from_secs(count)),
        "m" => Some(Duration::from_millis(count)),
        "u" => Some(Duration::from_micros(count)),
        "n" => Some(Duration::from_nanos(count)),
        _ => None,
    }
}

/// A time too long for eight digits of milliseconds, which is over a day, is left as the caller wrote it.
fn encode_timeout(left: Duration) -> Option<HeaderValue> {
    let millis = Some(left.as_micros().div_ceil(1000)).filter(|&millis| millis < 100_000_000)?;
    format!("{millis}m").try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &'static str) -> Option<Duration> {
        timeout(&HeaderMap::from_iter([(TIMEOUT, HeaderValue::from_static(text))]))
    }

    #[test]
    fn timeouts_are_read_in_every_unit() {
        assert_eq!(read("99999999H"), Some(Duration::from_secs(99_999_999 * 3600)));
        for text in ["1M", "60S", "60000m", "60000000u"] {
            assert_eq!(read(text), Some(Duration::from_secs(60)));
        }
        for text in ["", "S", "5", "-1S", "123456789S", "1x"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
