//! Keeps the tables of records, claims and rows in step with projections.

use std::time::Duration;

use super::{
    connection::{Connection, Reader},
    read,
    statement::{MAX_ROWS, sql},
};
use crate::{
    error::Error,
    projection::{Projection, Row, RowKey},
    time::Time,
};

/// A record's entry in the table of records.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lifetime {
    pub(crate) opened: Time,
    pub(crate) closed: Option<Time>,
    pub(crate) retention: Option<Duration>,
}

/// What must be written to get from one projection of a record to another.
#[derive(Default, PartialEq)]
pub(crate) struct Changes {
    pub(super) lifetime: Option<Lifetime>,
    claimed: Vec<String>,
    released: Vec<String>,
    put: Vec<(RowKey, Row)>,
    removed: Vec<RowKey>,
}

impl Changes {
    /// `lifetime` is given if it is new.
    pub(crate) fn between(before: &Projection, after: &Projection, lifetime: Option<Lifetime>) -> Self {
        let put = after.rows.iter().filter(|&(key, row)| before.rows.get(key) != Some(row));
        Self {
            lifetime,
            claimed: after.claims.difference(&before.claims).cloned().collect(),
            released: before.claims.difference(&after.claims).cloned().collect(),
            put: put.map(|(key, row)| (key.clone(), row.clone())).collect(),
            removed: before.rows.keys().filter(|key| !after.rows.contains_key(key)).cloned().collect(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Writes them all, or stops at a claim that another record holds, and returns that.
    pub(super) async fn write(&self, connection: &mut Connection, id: &str) -> Result<Option<&str>, Error> {
        let held = self.write_all_but_new_rows(connection, id).await?;
        if held.is_none() {
            put_rows(connection, self.new_rows(id).collect()).await?;
        }
        Ok(held)
    }

    /// For a batch, whose new rows then share one statement.
    pub(super) async fn write_all_but_new_rows(
        &self,
        connection: &mut Connection,
        id: &str,
    ) -> Result<Option<&str>, Error> {
        for key in &self.claimed {
            let claim = sql("INSERT INTO {j}_claims (key, record) VALUES ($1, $2) ON CONFLICT DO NOTHING");
            if connection.count(claim.bind(&**key).bind(id)).await? == 0 {
                return Ok(Some(key));
            }
        }
        self.release(connection, id).await?;
        if let Some(Lifetime { opened, closed, retention }) = self.lifetime {
            let upsert = sql("INSERT INTO {j}_records (id, opened, closed, retention) VALUES ($1, $2, $3, $4)
                ON CONFLICT (id) DO UPDATE
                SET opened = excluded.opened, closed = excluded.closed, retention = excluded.retention");
            let micros = retention.map(|time| i64::try_from(time.as_micros()).unwrap_or(i64::MAX));
            connection.execute(upsert.bind(id).bind(opened).bind(closed).bind(micros)).await?;
        }
        for RowKey { list, part } in &self.removed {
            let delete = sql("DELETE FROM {j}_rows WHERE record = $1 AND list = $2 AND part = $3");
            connection.execute(delete.bind(id).bind(&**list).bind(*part)).await?;
        }
        Ok(None)
    }

    pub(super) fn new_rows<'a>(&'a self, id: &'a str) -> impl Iterator<Item = NewRow<'a>> {
        self.put.iter().map(move |(key, row)| (id, key, row))
    }

    /// Only gives up the claims. To do so again changes nothing.
    pub(super) async fn release(&self, connection: &mut Connection, id: &str) -> Result<(), Error> {
        for key in &self.released {
            connection
                .execute(sql("DELETE FROM {j}_claims WHERE key = $1 AND record = $2").bind(&**key).bind(id))
                .await?;
        }
        Ok(())
    }

    /// Writes them all, and takes the claims from whoever has them.
    pub(crate) async fn overwrite(&self, connection: &mut Connection, id: &str) -> Result<(), Error> {
        for key in &self.claimed {
            connection.execute(sql("DELETE FROM {j}_claims WHERE key = $1").bind(&**key)).await?;
        }
        self.write(connection, id).await.map(drop)
    }
}

/// With its record's id.
pub(super) type NewRow<'a> = (&'a str, &'a RowKey, &'a Row);

pub(super) async fn put_rows(connection: &mut Connection, rows: Vec<NewRow<'_>>) -> Result<(), Error> {
    for rows in rows.chunks(MAX_ROWS) {
        let upsert = sql("INSERT INTO {j}_rows (record, list, part, sort, value) VALUES {rows}
                ON CONFLICT (record, list, part) DO UPDATE SET sort = excluded.sort, value = excluded.value");
        let rows = rows.iter().map(|&(id, key, row)| {
            [id.into(), key.list.as_str().into(), key.part.into(), row.sort.into(), row.value.as_slice().into()]
        });
        connection.execute(upsert.rows(rows)).await?;
    }
    Ok(())
}

/// A record's claims and rows, as they are stored.
pub(crate) async fn stored(connection: &mut Connection, id: &str) -> Result<Projection, Error> {
    let rows = connection.fetch(sql("SELECT list, part, sort, value FROM {j}_rows WHERE record = $1").bind(id)).await?;
    let rows = rows.into_iter().map(|(list, part, sort, value)| (RowKey { list, part }, Row { sort, value })).collect();
    Ok(Projection { claims: read::claims(connection, id).await?, rows, ..Projection::default() })
}

pub(crate) async fn accept_damage(connection: &mut Connection, id: &str) -> Result<(), Error> {
    connection.execute(sql("UPDATE {j}_records SET accepted = 1 WHERE id = $1").bind(id)).await
}

/// Records that are listed, but have no events at all.
pub(crate) async fn without_events(connection: &mut Connection) -> Result<Vec<(String,)>, Error> {
    connection
        .fetch(sql("SELECT id FROM {j}_records WHERE NOT EXISTS (SELECT 1 FROM {j}_events WHERE record = id)"))
        .await
}

/// Ids that have claims or rows, but are no record's.
pub(crate) async fn without_record(connection: &mut Connection) -> Result<Vec<(String,)>, Error> {
    let select = sql("SELECT record FROM (SELECT record FROM {j}_claims UNION SELECT record FROM {j}_rows) AS owners
        WHERE NOT EXISTS (SELECT 1 FROM {j}_records WHERE id = owners.record)
        AND NOT EXISTS (SELECT 1 FROM {j}_events WHERE {j}_events.record = owners.record)");
    connection.fetch(select).await
}

/// Deletes the records whose retention has run out.
pub(super) async fn delete_expired(connection: &mut Connection, now: Time) -> Result<(), Error> {
    let expired = "SELECT id FROM {j}_records WHERE retention IS NOT NULL AND closed < $1 AND closed < $1 - retention";
    for (table, column) in [("events", "record"), ("claims", "record"), ("rows", "record"), ("records", "id")] {
        connection.execute(sql(format!("DELETE FROM {{j}}_{table} WHERE {column} IN ({expired})")).bind(now)).await?;
    }
    Ok(())
}
