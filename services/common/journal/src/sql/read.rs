//! The queries. Each is served by an index, so that none slows down as history grows.

use std::sync::LazyLock;

use sqlx::{Any, FromRow, any::AnyRow, query::QueryAs};
use tonic::Status;

use super::{Journal, checksum, error};
use crate::{Filter, Listed, Stored, Time, damaged, page::Cursor};

impl Journal {
    /// Up to `limit` of a record's events after revision `after`, in order.
    pub(crate) async fn events<E>(&self, id: &str, after: i64, limit: i64) -> Result<Vec<Stored<E>>, Status>
    where
        E: prost::Message + Default,
    {
        let select = "SELECT revision, time, payload, checksum FROM {j}_events
            WHERE record = $1 AND revision > $2 ORDER BY revision LIMIT $3";
        let rows: Vec<(i64, i64, Vec<u8>, i64)> =
            self.fetch(self.query(select).bind(id).bind(after).bind(limit)).await?;
        let mut previous = after;
        let events = rows.into_iter().map(|(revision, time, payload, sum)| {
            previous = previous.saturating_add(1);
            let event =
                E::decode(payload.as_slice()).ok().filter(|_| revision == previous && sum == checksum(&payload));
            let event = event.ok_or_else(|| damaged(format!("event {previous} of {} {id}", self.place.name)))?;
            Ok(Stored { revision, time: Time(time), event })
        });
        events.collect()
    }

    /// The record that a request id was used on, and that request's fingerprint.
    pub(crate) async fn request(&self, request_id: &str) -> Result<Option<(String, Vec<u8>)>, Status> {
        let select = "SELECT record, fingerprint FROM {j}_events WHERE request_id = $1";
        Ok(self.fetch(self.query(select).bind(request_id)).await?.pop())
    }

    /// Every open record, with its revision.
    pub(crate) async fn open_records(&self) -> Result<Vec<(String, i64)>, Status> {
        let select = "SELECT id, COALESCE((SELECT MAX(revision) FROM {j}_events WHERE record = id), 0)
            FROM {j}_records WHERE closed IS NULL ORDER BY opened";
        self.fetch(self.query(select)).await
    }

    pub(crate) async fn on_lane(&self, lane: u32) -> Result<Option<String>, Status> {
        let select = "SELECT id FROM {j}_records WHERE lane = $1 AND closed IS NULL AND lane > 0";
        Ok(self.fetch(self.query(select).bind(i64::from(lane))).await?.pop().map(|(id,)| id))
    }

    pub(crate) async fn list(
        &self,
        filter: &Filter,
        after: Option<Cursor>,
        limit: i64,
    ) -> Result<Vec<Listed<Vec<u8>>>, Status> {
        let before = Cursor { opened: filter.opened_before.unwrap_or(Time(i64::MAX)), id: String::new() };
        let Cursor { opened, id } = after.filter(|after| after.opened < before.opened).unwrap_or(before);
        let state =
            filter.closed.map_or("", |closed| if closed { "AND closed IS NOT NULL" } else { "AND closed IS NULL" });
        let lane = if filter.lane.is_some() { "lane = $5" } else { "0 = $5" };
        let select = format!(
            "SELECT id, opened, closed, summary FROM {{j}}_records
             WHERE (opened, id) < ($1, $2) AND opened >= $3 AND demo = 0 AND {lane} {state}
             ORDER BY opened DESC, id DESC LIMIT $4"
        );
        let since = filter.opened_since.unwrap_or(Time(i64::MIN));
        let query = self.query(&select).bind(opened.0).bind(id).bind(since.0).bind(limit);
        let rows: Vec<(String, i64, Option<i64>, Vec<u8>)> =
            self.fetch(query.bind(i64::from(filter.lane.unwrap_or(0)))).await?;
        let listed = |(id, opened, closed, summary): (_, _, Option<i64>, _)| Listed {
            id,
            opened: Time(opened),
            closed: closed.map(Time),
            summary,
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// The summaries of the highest scores since a time.
    pub(crate) async fn best(&self, since: Time, limit: i64) -> Result<Vec<(Vec<u8>,)>, Status> {
        // Naming every possible score makes this at most 301 seeks, however many games there are, old or new.
        static SELECT: LazyLock<String> = LazyLock::new(|| {
            let points: Vec<_> = (0..=300).map(|points: i32| points.to_string()).collect();
            format!(
                "SELECT summary FROM {{j}}_scores WHERE points IN ({}) AND time >= $1
                 ORDER BY points DESC, time LIMIT $2",
                points.join(",")
            )
        });
        self.fetch(self.query(&SELECT).bind(since.0).bind(limit)).await
    }

    fn query<'q, T: for<'r> FromRow<'r, AnyRow>>(&self, text: &str) -> Query<'q, T> {
        sqlx::query_as(self.place.sql(text))
    }

    async fn fetch<T: for<'r> FromRow<'r, AnyRow> + Send + Unpin>(
        &self,
        query: Query<'_, T>,
    ) -> Result<Vec<T>, Status> {
        self.place.patiently(query.fetch_all(&self.readers)).await.map_err(error::status)
    }
}

type Query<'q, T> = QueryAs<'q, Any, T, sqlx::any::AnyArguments>;
