//! What a model derives from a state, for the database to enforce and to sort.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

pub(crate) const REPLACES: &str = "replaces/";

/// What is stored beside a record's events. Only the differences are written, in the event's own commit, so it should
/// not change with every event. A replay gives it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projection {
    /// The record takes no more events.
    pub closed: bool,
    /// The record is kept only this long after it closes, and goes when another such record closes. `None` is for good.
    pub retention: Option<Duration>,
    /// Keys that no other record may hold. An event that needs one that is held is refused.
    pub claims: BTreeSet<String>,
    /// The record's entries in sorted lists.
    pub rows: BTreeMap<RowKey, Row>,
}

impl Projection {
    /// The claim by which a record takes the place of the closed record `id`, whose rows then count in no list. It should be
    /// held for good, after closing too.
    pub fn replacing(id: &str) -> String {
        format!("{REPLACES}{id}")
    }
}

/// Which of a record's rows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowKey {
    /// The list that it is in.
    pub list: String,
    /// Tells one record's rows in a list apart.
    pub part: i64,
}

/// An entry in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its place in the list. Equal ones go by record, and then by part.
    pub sort: i64,
    /// An encoded message.
    pub value: Vec<u8>,
}
