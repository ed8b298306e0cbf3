//! Records and their events, as the journal holds them.

use std::sync::Arc;

use crate::{
    error::{Damage, Error},
    projection::Projection,
    time::Time,
};

/// An event as the journal holds it.
#[derive(Debug)]
pub struct Stored<E> {
    /// The revision that it brought its record to, from 1.
    pub revision: i64,
    /// When it happened.
    pub time: Time,
    /// Who brought it about. Empty if nobody asked for it, or if it was stored in format 1.
    pub actor: String,
    /// What happened.
    pub event: E,
}

/// Names one event of a record. The revision alone does not, since a restored database gives revisions out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub(crate) revision: i64,
    pub(crate) time: Time,
    /// A rewrite changes events, but neither their revisions nor their times.
    pub(crate) rewrites: i64,
}

/// A record at one revision.
#[derive(Debug)]
pub struct Record<S> {
    /// A UUID.
    pub id: String,
    /// That of its latest event.
    pub revision: i64,
    /// How often its events have been [rewritten](crate::Store::rewrite), which changes its state but not its revision.
    pub rewrites: i64,
    /// The time of its first event.
    pub opened: Time,
    /// The time of its latest event.
    pub changed: Time,
    /// The time of the event that closed it.
    pub closed: Option<Time>,
    /// What its events add up to, or why they do not. A damaged record keeps its claims and rows until it is closed.
    pub state: Result<S, Damage>,
    /// Of a damaged record, all but the rows.
    pub projection: Arc<Projection>,
}

impl<S> Record<S> {
    /// The state, for a caller who has no use for a damaged record.
    pub fn whole(&self) -> Result<&S, Error> {
        self.state.as_ref().map_err(|damage| damage.clone().into())
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { revision: self.revision, time: self.changed, rewrites: self.rewrites }
    }
}

impl Stored<Vec<u8>> {
    pub(crate) fn stamp(&self, rewrites: i64) -> Stamp {
        Stamp { revision: self.revision, time: self.time, rewrites }
    }

    pub(crate) fn decode<E: prost::Message + Default>(self) -> Result<Stored<E>, Damage> {
        let Self { revision, time, actor, event } = self;
        let event = E::decode(event.as_slice()).map_err(|_| Damage::new(format!("event {revision} is malformed")))?;
        Ok(Stored { revision, time, actor, event })
    }
}
