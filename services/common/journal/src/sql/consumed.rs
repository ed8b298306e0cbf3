//! What a journal's consumers have read from other feeds.

use super::{
    FORMAT,
    connection::{Connection, Reader},
    statement::{MAX_ROWS, Value, sql},
};
use crate::error::Error;

/// One result that a consumer derives from a feed.
pub struct Entry {
    /// What it is about.
    pub key: String,
    /// The revision of the source's record. Of two entries with one key the higher wins, or else the later.
    pub revision: i64,
    /// `None` takes the key back.
    pub value: Option<Vec<u8>>,
}

/// One step of a consumer.
pub(crate) struct Advance {
    pub(crate) consumer: &'static str,
    pub(crate) from: String,
    pub(crate) to: String,
    /// All of its entries go first.
    pub(crate) reset: bool,
    pub(crate) entries: Vec<Entry>,
}

/// Stores a step in one commit. False, with no effect, if the cursor is no longer at `from`, or the format has moved.
pub(super) async fn advance(connection: &mut Connection, step: &Advance) -> Result<bool, Error> {
    connection.begin().await?;
    let begin = sql("INSERT INTO {j}_cursors (consumer, cursor) VALUES ($1, '') ON CONFLICT DO NOTHING");
    connection.execute(begin.bind(step.consumer)).await?;
    let swap = sql("UPDATE {j}_cursors SET cursor = $1
        WHERE consumer = $2 AND cursor = $3 AND (SELECT version FROM {j}_format) = $4");
    let swap = swap.bind(&*step.to).bind(step.consumer).bind(&*step.from).bind(FORMAT);
    if connection.count(swap).await? == 0 {
        return connection.script("ROLLBACK").await.map(|()| false);
    }
    if step.reset {
        connection.execute(sql("DELETE FROM {j}_entries WHERE consumer = $1").bind(step.consumer)).await?;
    }
    for Entry { key, revision, value } in &step.entries {
        let upsert = sql("INSERT INTO {j}_entries (consumer, key, revision, value) VALUES ($1, $2, $3, $4)
            ON CONFLICT (consumer, key) DO UPDATE SET revision = excluded.revision, value = excluded.value
            WHERE excluded.revision >= {j}_entries.revision");
        connection.execute(upsert.bind(step.consumer).bind(&**key).bind(*revision).bind(value.as_deref())).await?;
    }
    connection.commit().await.map(|()| true)
}

pub(crate) async fn cursor(reader: &mut impl Reader, consumer: &str) -> Result<String, Error> {
    let select = sql("SELECT cursor FROM {j}_cursors WHERE consumer = $1").bind(consumer);
    Ok(reader.fetch(select).await?.pop().map(|(cursor,)| cursor).unwrap_or_default())
}

pub(crate) async fn entries(
    reader: &mut impl Reader,
    consumer: &str,
    after: &str,
    before: &str,
    limit: u16,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let select = sql("SELECT key, value FROM {j}_entries WHERE consumer = $1 AND key > $2 AND key < $3
        AND value IS NOT NULL ORDER BY key LIMIT $4");
    reader.fetch(select.bind(consumer).bind(after).bind(before).bind(i64::from(limit))).await
}

pub(crate) async fn values(
    reader: &mut impl Reader,
    consumer: &str,
    keys: &[String],
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let mut found = Vec::new();
    for keys in keys.chunks(MAX_ROWS) {
        let select =
            sql("SELECT key, value FROM {j}_entries WHERE consumer = $1 AND key IN {rows} AND value IS NOT NULL");
        let keys = keys.iter().map(|key| Value::from(key.as_str()));
        found.extend(reader.fetch(select.bind(consumer).rows([keys])).await?);
    }
    Ok(found)
}
