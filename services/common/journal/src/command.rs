//! What every command has in common.

use sha2::{Digest, Sha256};

use crate::{
    error::{Error, Failure},
    model::Model,
    record::{Record, Stored},
    time::Time,
};

/// What a caller makes a command depend on, and who that is.
#[derive(Default)]
pub struct Conditions {
    /// Makes it safe to repeat.
    pub receipt: Option<Receipt>,
    /// It is refused unless the record is at this revision.
    pub expected_revision: Option<i64>,
    /// Stored with the event. Empty for a change that nobody asked for.
    pub actor: String,
}

impl Conditions {
    /// Refuses a revision other than the one expected.
    pub fn check_revision(&self, actual: i64) -> Result<(), Error> {
        let stale = self.expected_revision.filter(|&expected| expected != actual);
        stale.map_or(Ok(()), |expected| Err(Error::Stale { expected, actual }))
    }
}

/// Stored with an event, to tell a repeat of its request from another use of the same id.
#[derive(Clone)]
pub struct Receipt {
    pub(crate) request_id: String,
    pub(crate) digest: Vec<u8>,
}

impl Receipt {
    /// For a request and the id that its sender gave it.
    pub fn new<R: prost::Name>(request_id: &str, request: &R) -> Self {
        let digest = Sha256::new_with_prefix(R::NAME).chain_update(request.encode_to_vec()).finalize();
        Self { request_id: request_id.to_owned(), digest: digest.into_iter().take(16).collect() }
    }
}

/// The record that a command is for.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The one with this id.
    Id(&'a str),
    /// Whichever open one holds this claim.
    Claim(&'a str),
}

/// What a service gets to refuse a caller by, before the record is loaded.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The record.
    pub id: &'a str,
    /// The command has found it closed, and will be refused in any case.
    pub closed: bool,
}

/// What a service decides to store.
pub enum Decision<M: Model> {
    /// An event, and the state after it.
    Apply(M::Event, M::State),
    /// An event that closes a damaged record. Its claims are given up, and its events and rows stay as they are.
    CloseDamaged(M::Event),
}

impl<M: Model<Event: Clone>> Decision<M> {
    /// Takes the state from the very event that is stored, as a replay will. It is for a model with nothing to
    /// [complete](Model::complete).
    pub fn folded(before: &Record<M::State>, event: M::Event, time: Time, actor: &str) -> Result<Self, Error> {
        let stored = Stored { revision: before.revision + 1, time, actor: actor.to_owned(), event: event.clone() };
        Ok(Self::Apply(event, M::fold(Some(before.whole()?.clone()), stored)?))
    }
}

/// What became of one command of a series.
pub enum Outcome<E> {
    /// The record with this id has its event, from now or from an earlier request.
    Stored(String),
    /// It is not stored.
    Failed(Failure<E>),
    /// It is not stored, and a later command of the series is. To store it now would change their order.
    Overtaken,
}
