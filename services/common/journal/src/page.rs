//! Lists, a page at a time. A token is the key of the last entry given, so pages hold still while records are added.

use std::str::FromStr;

use boliche_runtime::invalid;
use tonic::Status;

use crate::Time;

const DEFAULT_SIZE: u16 = 50;
const MAX_SIZE: u16 = 500;

/// A request's `page_size` and `page_token`.
#[derive(Clone, Copy)]
pub struct Paging<'a> {
    /// 0 for the default.
    pub size: i32,
    /// Empty for the first page.
    pub token: &'a str,
}

/// Some entries of a list.
pub struct Page<T> {
    /// The entries.
    pub items: Vec<T>,
    /// Empty on the last page.
    pub next_token: String,
}

/// Which records to list.
#[derive(Default)]
pub struct Filter {
    /// Only closed records if true, only open ones if false.
    pub closed: Option<bool>,
    /// Only those on this lane.
    pub lane: Option<u32>,
    /// Only those opened at or after this time.
    pub opened_since: Option<Time>,
    /// Only those opened before this time.
    pub opened_before: Option<Time>,
}

/// A record in a list.
pub struct Listed<T> {
    /// The record.
    pub id: String,
    /// When it was opened.
    pub opened: Time,
    /// When it was closed.
    pub closed: Option<Time>,
    /// Its [`Index::summary`](crate::Index::summary).
    pub summary: T,
}

impl Paging<'_> {
    pub(crate) fn size(self) -> Result<u16, Status> {
        match self.size {
            ..0 => Err(invalid("page_size", "INVALID_PAGE_SIZE", "page_size is negative; give 0 for the default")),
            0 => Ok(DEFAULT_SIZE),
            size => Ok(u16::try_from(size).unwrap_or(MAX_SIZE).min(MAX_SIZE)),
        }
    }

    pub(crate) fn after<K: FromStr>(self) -> Result<Option<K>, Status> {
        let message = "page_token is not one that this list gave; pass next_page_token as it came, or none";
        let key = (!self.token.is_empty()).then(|| self.token.parse());
        key.transpose().map_err(|_| invalid("page_token", "INVALID_PAGE_TOKEN", message))
    }
}

impl<T> Page<T> {
    /// `items` has one more than `size` if there is a next page.
    pub(crate) fn cut(mut items: Vec<T>, size: u16, key: impl Fn(&T) -> String) -> Self {
        let more = items.len() > size.into();
        items.truncate(size.into());
        Self { next_token: items.last().filter(|_| more).map(key).unwrap_or_default(), items }
    }
}

/// A place in the list of records.
pub(crate) struct Cursor {
    pub(crate) opened: Time,
    pub(crate) id: String,
}

impl Cursor {
    pub(crate) fn token<T>(last: &Listed<T>) -> String {
        format!("{}_{}", last.opened.0, last.id)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(token: &str) -> Result<Self, ()> {
        let (opened, id) = token.split_once('_').ok_or(())?;
        let id = uuid::Uuid::try_parse(id).map_err(drop)?.to_string();
        Ok(Self { opened: Time(opened.parse().map_err(drop)?), id })
    }
}
