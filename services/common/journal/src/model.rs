//! What a service tells the journal about its records, and what it gets back.

use std::{collections::BTreeMap, fmt::Display};

use boliche_runtime::refusal;
use tonic::{Code, Status};

use crate::Time;

/// A kind of record: a session or a table.
pub trait Model: Send + Sync + 'static {
    /// What one record is called in errors. It also names the database's tables and file, so it never changes.
    const NAME: &'static str;

    /// What is stored.
    type Event: prost::Message + Default;

    /// What the events add up to.
    type State: Send + Sync + 'static;

    /// Applies stored events, at least one, to a state; or to none, when they are a record's first.
    /// Events that make no sense are [`damaged`].
    fn fold(
        &self,
        state: Option<&Self::State>,
        events: Vec<Stored<Self::Event>>,
    ) -> impl Future<Output = Result<Self::State, Status>> + Send;

    /// What lists and constraints need to know of a state.
    fn index(state: &Self::State) -> Index;
}

/// Facts derived from a state. They are written in the commit of any event that changes them, so they should not
/// change with every one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Index {
    /// The record takes no more events, leaves memory, and is for staff only.
    pub closed: bool,
    /// The record is left out of lists, and deleted when another demo closes ten minutes or more after it.
    pub demo: bool,
    /// The lane, which no other open record may have; 0 for none.
    pub lane: u32,
    /// What a list shows, encoded as the service likes.
    pub summary: Vec<u8>,
    /// Results for [`Store::best`](crate::Store::best), by a key of the service's.
    pub scores: BTreeMap<u32, Score>,
}

/// A result that may be among the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// 0 to 300.
    pub points: i32,
    /// When it was achieved.
    pub time: Time,
    /// What the ranking shows, encoded as the service likes.
    pub summary: Vec<u8>,
}

/// An event as the journal holds it.
#[derive(Debug)]
pub struct Stored<E> {
    /// The revision that it brought its record to, from 1.
    pub revision: i64,
    /// When it happened.
    pub time: Time,
    /// What happened.
    pub event: E,
}

/// A record at one revision.
#[derive(Debug)]
pub struct Record<S> {
    /// A UUID.
    pub id: String,
    /// The number of its events.
    pub revision: i64,
    /// The time of its first event.
    pub opened: Time,
    /// The time of the event that closed it.
    pub closed: Option<Time>,
    /// What its events add up to.
    pub state: S,
    pub(crate) index: Index,
}

/// The error for stored data that cannot be read.
pub fn damaged(cause: impl Display) -> Status {
    refusal(Code::DataLoss, "DATA_DAMAGED", format!("the stored data is damaged ({cause}); restore it from a backup"))
}
