//! What a service tells the journal about its records.

use std::{future::ready, sync::Arc};

use crate::{
    error::{Damage, Error},
    projection::Projection,
    record::{Record, Stamp, Stored},
    time::Time,
};

/// A kind of record.
pub trait Model: Send + Sync + 'static {
    /// What one record is called. It also names the database's tables and file, so it never changes.
    const NAME: &'static str;

    /// For records that stay open for long: each is loaded when it is asked for, and evicted when it is not. Otherwise
    /// every open record is in memory. Closed records are always loaded on demand.
    const ON_DEMAND: bool = false;

    /// The least that a record counts for in the cache of those loaded on demand, which holds 60,000 events.
    const LEAST_WEIGHT: i64 = 200;

    /// For a journal that was there in format 1: SQL that turns its derived tables into claims and rows.
    const FROM_FORMAT_1: Option<&'static str> = None;

    /// What is stored.
    type Event: prost::Message + Default;

    /// What the events add up to.
    type State: Clone + Send + Sync + 'static;

    /// What the feed carries; `()` for nothing.
    type Fact: prost::Message + Default;

    /// Applies an event to a state; or to none, when it is the record's first.
    fn fold(state: Option<Self::State>, event: Stored<Self::Event>) -> Result<Self::State, Damage>;

    /// Adds what only another service can say. It is called once after any number of events are folded.
    fn complete(&self, state: Self::State) -> impl Future<Output = Result<Self::State, Error>> + Send {
        ready(Ok(state))
    }

    /// The claims and rows of a record that was opened at `opened`.
    fn project(state: &Self::State, opened: Time) -> Projection;

    /// A quick way to tell that a change leaves the claims and rows as they were, for a model whose projection is costly.
    fn projects_alike(_before: &Self::State, _after: &Self::State) -> bool {
        false
    }

    /// What a reader who knows `before`, or nothing, must hear to know `after`. Either may be damaged.
    fn facts(_before: Option<&Record<Self::State>>, _after: &Record<Self::State>) -> Vec<Fact<Self::Fact>> {
        Vec::new()
    }
}

/// An entry for the feed.
pub struct Fact<F> {
    /// When it came about. This orders the facts of different records when the feed is made from the past.
    pub time: Time,
    /// What readers get.
    pub message: F,
}

/// The record that a state makes. `before` is the one that a change made it of.
pub(crate) fn record<M: Model>(
    id: &str,
    opened: Time,
    Stamp { revision, time, rewrites }: Stamp,
    state: M::State,
    before: Option<&Record<M::State>>,
) -> Record<M::State> {
    let alike = before.filter(|before| before.state.as_ref().is_ok_and(|before| M::projects_alike(before, &state)));
    let projection = alike.map_or_else(|| Arc::new(M::project(&state, opened)), |before| before.projection.clone());
    debug_assert!(alike.is_none() || *projection == M::project(&state, opened), "`projects_alike` is wrong");
    let closed = projection.closed.then_some(time);
    Record { id: id.to_owned(), revision, rewrites, opened, changed: time, closed, state: Ok(state), projection }
}

/// The record that `events` make of `known`, or of nothing.
pub(crate) async fn replay<M: Model>(
    model: &M,
    id: &str,
    known: Option<&Record<M::State>>,
    events: Vec<Stored<Vec<u8>>>,
) -> Result<Record<M::State>, Error> {
    let opened = known.map(|known| known.opened).or(events.first().map(|first| first.time));
    let latest = events.last().map(|last| last.stamp(known.map_or(0, |known| known.rewrites)));
    let mut state = known.map(Record::whole).transpose()?.cloned();
    for event in events {
        let revision = event.revision;
        let folded = M::fold(state, event.decode()?);
        state = Some(folded.map_err(|cause| Damage::new(format!("event {revision} does not fit: {cause}")))?);
    }
    let ((opened, latest), state) = opened.zip(latest).zip(state).ok_or_else(|| Damage::new("it has no events"))?;
    Ok(record::<M>(id, opened, latest, model.complete(state).await?, None))
}

/// The record that all of its events make. No checksum shows that the last ones are gone, but a lost closing shows.
pub(crate) async fn replay_all<M: Model>(
    model: &M,
    id: &str,
    was_closed: bool,
    events: Vec<Stored<Vec<u8>>>,
) -> Result<Record<M::State>, Error> {
    let record = replay(model, id, None, events).await?;
    if was_closed && record.closed.is_none() {
        return Err(Damage::new(format!("the events after {} are missing", record.revision)).into());
    }
    Ok(record)
}
