//! A resumed session's first event carries all the events before it. So it is read like any other, and needs no other record.

use boliche_journal::{Error, MAX_EVENTS, Stored, Time};
use boliche_proto::lane::events::v1::{self as stored, EarlierEvent, event::Kind};

/// Gives a `Resumed` event the whole history of the session that it carries on.
pub(crate) fn put(event: &mut stored::Event, history: Vec<Stored<stored::Event>>) -> Result<(), Error> {
    let Some(Kind::Resumed(resumed)) = &mut event.kind else { return Ok(()) };
    for Stored { time, mut event, .. } in history {
        let events = take(&mut event).chain([(time, stored::Event { reason: String::new(), ..event })]);
        resumed.earlier.extend(events.map(|(Time(time), event)| EarlierEvent { time, event: Some(event) }));
    }
    // The journal's bound on a record holds however often a session has been resumed.
    if resumed.earlier.len() < MAX_EVENTS.into() { Ok(()) } else { Err(Error::TooManyEvents) }
}

/// Takes out the events that an event carries, if any.
pub(crate) fn take(event: &mut stored::Event) -> impl Iterator<Item = (Time, stored::Event)> + use<> {
    let earlier = match &mut event.kind {
        Some(Kind::Resumed(resumed)) => std::mem::take(&mut resumed.earlier),
        _ => Vec::new(),
    };
    earlier.into_iter().map(|earlier| (Time(earlier.time), earlier.event.unwrap_or_default()))
}
