//! Reading a list that has a row for each record.

use std::ops::Range;

use crate::time::Time;

/// Which rows to read. They come with the highest `sort` first.
pub struct ListQuery {
    /// The list.
    pub list: String,
    /// Only those of records that are in these lists too, with the same `sort`. The first should be the shortest.
    pub within: Vec<String>,
    /// Only those of closed records if true, only those of open ones if false.
    pub closed: Option<bool>,
    /// Only those whose `sort` is in this range.
    pub sort: Range<i64>,
    /// Only those that come after the row with this `sort` and record id.
    pub after: Option<(i64, String)>,
    /// The most to read.
    pub limit: u16,
}

/// A row, with its record.
pub struct Listed<T> {
    /// The record.
    pub id: String,
    /// When it was opened.
    pub opened: Time,
    /// When it was closed.
    pub closed: Option<Time>,
    /// The row's place.
    pub sort: i64,
    /// The row's value.
    pub value: T,
}

/// A search among the names of lists, for a model that puts each open record in lists named after its words. Records
/// come in the order of those names, each once, at the first of its lists that fits.
pub struct PrefixQuery {
    /// How the list's name begins. Every row of such a list must have a `sort` of 0.
    pub prefix: String,
    /// Only records that also have a list with each of these beginnings. They should be commoner than `prefix`.
    pub also: Vec<String>,
    /// Only those that come after the one with this list and record id.
    pub after: Option<(String, String)>,
    /// The most to read.
    pub limit: u16,
}

/// A row that a [`PrefixQuery`] found.
pub struct Found<T> {
    /// The record.
    pub id: String,
    /// When it was opened.
    pub opened: Time,
    /// The row's list.
    pub list: String,
    /// The row's value.
    pub value: T,
}
