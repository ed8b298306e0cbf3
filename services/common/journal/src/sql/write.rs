//! Stores a batch of events in one commit. An event that conflicts fails alone.

use sqlx::{AnyConnection, Connection};

use super::{checksum, database::Place, placeholders};
use crate::{Index, Time, command::Receipt};

const DEMO_KEPT_MICROS: i64 = 10 * 60 * 1_000_000;

/// One event to store.
pub(crate) struct Append {
    pub(crate) record: String,
    pub(crate) revision: i64,
    pub(crate) time: Time,
    pub(crate) receipt: Option<Receipt>,
    pub(crate) payload: Vec<u8>,
    /// The record's index before and after, if the event changes it.
    pub(crate) reindex: Option<(Index, Index)>,
}

/// Returns the records whose event was stored. A batch has at most one event for each.
pub(super) async fn commit(
    place: &Place,
    connection: &mut AnyConnection,
    batch: &[&Append],
) -> sqlx::Result<Vec<String>> {
    let (plain, reindexing): (Vec<&Append>, Vec<&Append>) = batch.iter().partition(|append| append.reindex.is_none());
    if reindexing.is_empty() {
        // Most batches are only balls, and one statement is a transaction by itself.
        return insert_events(place, connection, &plain).await;
    }
    let mut transaction = place.begin(connection).await?;
    let mut stored = insert_events(place, &mut transaction, &plain).await?;
    for append in reindexing {
        let mut savepoint = transaction.begin().await?;
        match insert_and_reindex(place, &mut savepoint, append).await {
            Ok(record) => stored.extend(savepoint.commit().await.map(|()| record)?),
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => savepoint.rollback().await?,
            Err(error) => return Err(error),
        }
    }
    transaction.commit().await?;
    Ok(stored)
}

async fn insert_events(place: &Place, connection: &mut AnyConnection, batch: &[&Append]) -> sqlx::Result<Vec<String>> {
    if batch.is_empty() {
        return Ok(Vec::new());
    }
    let mut insert = sqlx::query_scalar(place.sql(&format!(
        "INSERT INTO {{j}}_events (record, revision, time, request_id, fingerprint, payload, checksum) VALUES {}
         ON CONFLICT DO NOTHING RETURNING record",
        placeholders(batch.len(), 7)
    )));
    for append in batch {
        insert = insert
            .bind(&append.record)
            .bind(append.revision)
            .bind(append.time.0)
            .bind(append.receipt.as_ref().map(|receipt| &receipt.request_id))
            .bind(append.receipt.as_ref().map(|receipt| &receipt.fingerprint))
            .bind(&append.payload)
            .bind(checksum(&append.payload));
    }
    insert.fetch_all(connection).await
}

async fn insert_and_reindex(
    place: &Place,
    connection: &mut AnyConnection,
    append: &Append,
) -> sqlx::Result<Vec<String>> {
    let stored = insert_events(place, connection, &[append]).await?;
    let Some((before, after)) = append.reindex.as_ref().filter(|_| !stored.is_empty()) else { return Ok(stored) };

    let upsert = "INSERT INTO {j}_records (id, lane, demo, opened, closed, summary) VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (id) DO UPDATE SET lane = excluded.lane, closed = excluded.closed, summary = excluded.summary";
    sqlx::query(place.sql(upsert))
        .bind(&append.record)
        .bind(i64::from(after.lane))
        .bind(i64::from(after.demo))
        .bind(append.time.0)
        .bind(after.closed.then_some(append.time.0))
        .bind(&after.summary)
        .execute(&mut *connection)
        .await?;
    for (&part, _) in before.scores.iter().filter(|&(part, score)| after.scores.get(part) != Some(score)) {
        let delete = sqlx::query(place.sql("DELETE FROM {j}_scores WHERE record = $1 AND part = $2"));
        delete.bind(&append.record).bind(i64::from(part)).execute(&mut *connection).await?;
    }
    for (&part, score) in after.scores.iter().filter(|&(part, score)| before.scores.get(part) != Some(score)) {
        sqlx::query(
            place.sql("INSERT INTO {j}_scores (record, part, points, time, summary) VALUES ($1, $2, $3, $4, $5)"),
        )
        .bind(&append.record)
        .bind(i64::from(part))
        .bind(i64::from(score.points))
        .bind(score.time.0)
        .bind(&score.summary)
        .execute(&mut *connection)
        .await?;
    }
    if after.demo && after.closed {
        delete_demos(place, connection, append.time.0 - DEMO_KEPT_MICROS).await?;
    }
    Ok(stored)
}

async fn delete_demos(place: &Place, connection: &mut AnyConnection, closed_before: i64) -> sqlx::Result<()> {
    for delete in [
        "DELETE FROM {j}_events WHERE record IN (SELECT id FROM {j}_records WHERE demo = 1 AND closed < $1)",
        "DELETE FROM {j}_records WHERE demo = 1 AND closed < $1",
    ] {
        sqlx::query(place.sql(delete)).bind(closed_before).execute(&mut *connection).await?;
    }
    Ok(())
}
