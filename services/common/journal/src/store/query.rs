//! Reads. Each has every change that has been acknowledged, here or by any replica.

use prost::Message;

use super::{
    Store,
    shared::{Current, Shared, check_id},
};
use crate::{
    error::{Damage, Error},
    feed::FeedPage,
    list::{Found, ListQuery, Listed, PrefixQuery},
    model::Model,
    record::Stored,
    sql::{facts, lists, read},
};

impl<M: Model> Store<M> {
    /// A record, which may be damaged.
    pub async fn get(&self, id: &str) -> Result<Current<M>, Error> {
        check_id(id)?;
        self.shared.latest(id).await
    }

    /// Whether a record is known to be closed, without loading it. Another replica may just have closed it.
    pub async fn is_closed(&self, id: &str) -> Result<bool, Error> {
        check_id(id)?;
        if self.shared.live.get(id).is_some_and(|record| record.closed.is_none()) {
            return Ok(false);
        }
        Ok(self.shared.head(id).await?.ok_or(Error::NotFound)?.closed.is_some())
    }

    /// The open record that holds a claim.
    pub async fn holder(&self, claim: &str) -> Result<Option<Current<M>>, Error> {
        let shared = &self.shared;
        shared.log.admit()?;
        if M::ON_DEMAND {
            let Some(id) = shared.holder_id(claim).await? else { return Ok(None) };
            return shared.latest(&id).await.map(Some);
        }
        if !shared.knows_all() {
            // The holder that memory has may have let go, and would keep the next one waiting.
            let (known, actual) =
                (shared.live.holder(claim).map(|known| known.id.clone()), shared.holder_id(claim).await?);
            shared.refresh_each(known.filter(|known| Some(known) != actual.as_ref()).into_iter().collect()).await?;
            shared.refresh_each(actual.into_iter().collect()).await?;
        }
        Ok(shared.live.holder(claim))
    }

    /// The id of the record that [has taken the place](crate::Projection::replacing) of a closed one.
    pub async fn replacement(&self, id: &str) -> Result<Option<String>, Error> {
        check_id(id)?;
        read::replacement(&mut self.shared.log.reader(), id).await
    }

    /// The open records, in no order. None, if they are loaded on demand.
    pub async fn all_open(&self) -> Result<Vec<Current<M>>, Error> {
        self.shared.log.admit()?;
        if !self.shared.knows_all() {
            self.shared.refresh_resident().await?;
        }
        Ok(self.shared.live.resident())
    }

    /// Up to `limit` of a record's events after revision `after`, oldest first.
    pub async fn history(&self, id: &str, after: u32, limit: u16) -> Result<Vec<Stored<M::Event>>, Error> {
        check_id(id)?;
        let events = read::events(&mut self.shared.log.reader(), id, i64::from(after) + 1, limit.into()).await?;
        Ok(events.into_iter().map(Stored::decode).collect::<Result<_, _>>()?)
    }

    /// Rows of one list, with their values decoded as `T`.
    pub async fn list<T: Message + Default>(&self, query: &ListQuery) -> Result<Vec<Listed<T>>, Error> {
        let rows = lists::list(&mut self.shared.log.reader(), query).await?;
        let decoded = |Listed { id, opened, closed, sort, value }: Listed<Vec<u8>>| {
            decode(&value).map(|value| Listed { id, opened, closed, sort, value })
        };
        rows.into_iter().map(decoded).collect()
    }

    /// Rows of the lists whose names begin alike, with their values decoded as `T`.
    pub async fn find<T: Message + Default>(&self, query: &PrefixQuery) -> Result<Vec<Found<T>>, Error> {
        let rows = lists::find(&mut self.shared.log.reader(), query).await?;
        let decoded = |Found { id, opened, list, value }: Found<Vec<u8>>| {
            decode(&value).map(|value| Found { id, opened, list, value })
        };
        rows.into_iter().map(decoded).collect()
    }

    /// The first rows of one or more lists, by the list's name and then by `sort`, which must be `least_sort` or more.
    pub async fn first_rows<T: Message + Default>(
        &self,
        lists: &[String],
        least_sort: i64,
        limit: u16,
    ) -> Result<Vec<T>, Error> {
        let rows = lists::first_rows(&mut self.shared.log.reader(), lists, least_sort, limit).await?;
        rows.into_iter().map(|(value,)| decode(&value)).collect()
    }

    /// A number that grows whenever a row may have changed.
    pub fn rows_version(&self) -> u64 {
        *self.shared.live.changes().borrow()
    }

    /// Up to `limit` facts after a cursor, which is empty for the beginning.
    pub async fn feed(&self, after: &str, limit: u16) -> Result<FeedPage<M::Fact>, Error> {
        self.shared.feed(after, limit).await
    }
}

impl<M: Model> Shared<M> {
    pub(super) async fn feed(&self, after: &str, limit: u16) -> Result<FeedPage<M::Fact>, Error> {
        let (facts, cursor) = facts::read(&mut self.log.reader(), after.parse()?, limit).await?;
        Ok(FeedPage {
            facts: facts.iter().map(|fact| decode(fact)).collect::<Result<_, _>>()?,
            cursor: cursor.to_string(),
        })
    }
}

pub(super) fn decode<T: Message + Default>(value: &[u8]) -> Result<T, Error> {
    T::decode(value).map_err(|_| Damage::new("a derived value is malformed").into())
}
