//! Lists, a page at a time. A token is the key of the last entry given, so pages hold still while records are added.

use std::{collections::BTreeSet, ops::Range};

use boliche_journal::{ListQuery, Listed, Model, Store, Stored};
use boliche_runtime::invalid;
use tonic::Status;

use crate::{request::record_id, status::status};

const DEFAULT_SIZE: u16 = 50;
const MAX_SIZE: u16 = 500;

/// A request's `page_size` and `page_token`.
#[derive(Clone, Copy, Default)]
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

/// How many entries a request's `page_size` asks for.
pub fn page_size(size: i32) -> Result<u16, Status> {
    match size {
        ..0 => Err(invalid("page_size", "INVALID_PAGE_SIZE", "page_size is negative; give 0 for the default")),
        0 => Ok(DEFAULT_SIZE),
        size => Ok(u16::try_from(size).unwrap_or(MAX_SIZE).min(MAX_SIZE)),
    }
}

/// The token of a page that ends with this entry, in a list that is sorted by a number and then by id.
pub fn row_token(sort: i64, id: &str) -> String {
    format!("{sort}_{id}")
}

impl Paging<'_> {
    /// This page of a whole list.
    pub async fn list<M: Model, T: prost::Message + Default>(
        self,
        store: &Store<M>,
        list: String,
        closed: Option<bool>,
        sort: Range<i64>,
    ) -> Result<Page<Listed<T>>, Status> {
        self.search(store, list, Vec::new(), closed, sort).await
    }

    /// This page of the rows that a [`ListQuery`] with these fields finds.
    pub async fn search<M: Model, T: prost::Message + Default>(
        self,
        store: &Store<M>,
        list: String,
        within: Vec<String>,
        closed: Option<bool>,
        sort: Range<i64>,
    ) -> Result<Page<Listed<T>>, Status> {
        let size = page_size(self.size)?;
        let after = self.after_row()?;
        let rows =
            store.list(&ListQuery { list, within, closed, sort, after, limit: size + 1 }).await.map_err(status::<M>)?;
        Ok(Page::cut(rows, size, |row| row_token(row.sort, &row.id)))
    }

    /// This page of a record's events, oldest first.
    pub async fn history<M: Model>(self, store: &Store<M>, id: &str) -> Result<Page<Stored<M::Event>>, Status> {
        let (id, size) = (record_id::<M>(id)?, page_size(self.size)?);
        let after = self.after(|token| token.parse().ok())?.unwrap_or(0);
        let events = store.history(id, after, size + 1).await.map_err(status::<M>)?;
        Ok(Page::cut(events, size, |event| event.revision.to_string()))
    }

    /// This page of a set of numbers. With no size and no token, it has them all.
    pub fn numbers(self, all: BTreeSet<i32>) -> Result<Page<i32>, Status> {
        if self.size == 0 && self.token.is_empty() {
            return Ok(Page { items: Vec::from_iter(all), next_token: String::new() });
        }
        let (size, after) = (page_size(self.size)?, self.after(|token| token.parse().ok())?);
        let rest = all.into_iter().skip_while(|&number| Some(number) <= after);
        Ok(Page::cut(rest.take(usize::from(size) + 1).collect(), size, i32::to_string))
    }

    /// This page of some entries, each with an id, in the order of those.
    pub fn by_id<T>(self, mut all: Vec<T>, id: impl Fn(&T) -> &str) -> Result<Page<T>, Status> {
        let after = self.after(|token| uuid::Uuid::try_parse(token).ok().map(|_| token.to_owned()))?;
        all.retain(|entry| Some(id(entry)) > after.as_deref());
        all.sort_by(|a, b| id(a).cmp(id(b)));
        Ok(Page::cut(all, page_size(self.size)?, |entry| id(entry).to_owned()))
    }

    /// The sort key and the id in a [`row_token`]; `None` for the first page.
    pub fn after_row(self) -> Result<Option<(i64, String)>, Status> {
        self.after(|token| {
            let (sort, id) = token.split_once('_')?;
            Some((sort.parse().ok()?, uuid::Uuid::try_parse(id).ok()?.to_string()))
        })
    }

    /// The key that `read` finds in the token; `None` for the first page.
    pub fn after<K>(self, read: impl Fn(&str) -> Option<K>) -> Result<Option<K>, Status> {
        let message = "page_token is not one that this list gave; pass next_page_token as it came, or none";
        let key = || read(self.token).ok_or_else(|| invalid("page_token", "INVALID_PAGE_TOKEN", message));
        (!self.token.is_empty()).then(key).transpose()
    }
}

impl<T> Page<T> {
    /// `items` has one more than `size` if there is a next page.
    pub fn cut(mut items: Vec<T>, size: u16, key: impl Fn(&T) -> String) -> Self {
        let more = items.len() > size.into();
        items.truncate(size.into());
        Self { next_token: items.last().filter(|_| more).map(key).unwrap_or_default(), items }
    }
}
