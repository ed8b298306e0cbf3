//! Stores a batch of events in one commit. An event that conflicts fails alone.

use super::{
    FORMAT, checksum,
    connection::Connection,
    derived::{self, Changes},
    facts, migrate,
    statement::{Value, sql},
};
use crate::{command::Receipt, error::Error, feed::Cursor, record::Stamp, time::Time};

/// Each number of events is a statement of its own, and a connection keeps only so many prepared.
const EVENTS_A_STATEMENT: usize = 64;

/// One event to store, with all that it derives.
pub(crate) struct Append {
    pub(crate) record: String,
    pub(crate) stamp: Stamp,
    /// The time of the event that it was decided after. It is stored only if that very event comes before it.
    pub(crate) previous: Option<Time>,
    pub(crate) receipt: Option<Receipt>,
    pub(crate) actor: String,
    pub(crate) payload: Vec<u8>,
    pub(crate) changes: Changes,
    pub(crate) facts: Vec<Vec<u8>>,
    /// The events of its record that come just before it, and derive nothing. All are stored or none.
    pub(crate) earlier: Vec<Append>,
    /// An event of another record. Both are stored or neither, and each may take claims that the other gives up.
    pub(crate) partner: Option<Box<Append>>,
}

impl Append {
    /// It, with its earlier events and its partner.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> {
        self.earlier.iter().chain([self]).chain(self.partner.as_deref())
    }

    fn is_only_an_event(&self) -> bool {
        self.parts().count() == 1 && self.changes.is_empty() && self.facts.is_empty()
    }
}

/// `Contended` means that its revision or its request id is taken, or that the events before it are not as they were.
pub(crate) type Outcome = Result<(), Error>;

/// What came of each event, in order, and the cursor of the last fact if there were any. A batch has one append at the
/// most for each record.
pub(super) async fn commit(
    connection: &mut Connection,
    batch: &[&Append],
    tag: i64,
) -> Result<(Vec<Outcome>, Option<Cursor>), Error> {
    // The usual ball on a quiet night: one statement is a transaction by itself.
    if matches!(batch, [append] if append.is_only_an_event()) {
        return Ok((vec![store(connection, batch).await?], None));
    }
    connection.begin().await?;
    let outcomes = match store(connection, batch).await? {
        Ok(()) => vec![Ok(()); batch.len()],
        Err(conflict) => {
            connection.script("ROLLBACK").await?;
            if batch.len() == 1 {
                return Ok((vec![Err(conflict)], None));
            }
            connection.begin().await?;
            store_by_halves(connection, batch).await?
        }
    };
    let stored = batch.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
    let parts = stored.flat_map(|(append, _)| append.parts());
    let facts = Vec::from_iter(parts.flat_map(|part| part.facts.iter().map(|fact| (&*part.record, fact.as_slice()))));
    let cursor = facts::append(connection, &facts, tag).await?;
    connection.commit().await?;
    Ok((outcomes, cursor))
}

/// Halves a batch that has a conflict until each conflict stands alone, so a few of them cost a few more statements.
async fn store_by_halves(connection: &mut Connection, batch: &[&Append]) -> Result<Vec<Outcome>, Error> {
    fn halves<T>(group: &[T]) -> [&[T]; 2] {
        let (first, second) = group.split_at(group.len() / 2);
        [second, first]
    }
    let (mut outcomes, mut groups) = (Vec::with_capacity(batch.len()), halves(batch).to_vec());
    while let Some(group) = groups.pop() {
        connection.script("SAVEPOINT half").await?;
        let outcome = store(connection, group).await?;
        connection.script(if outcome.is_ok() { "RELEASE half" } else { "ROLLBACK TO half; RELEASE half" }).await?;
        if outcome.is_ok() || group.len() == 1 {
            outcomes.extend(vec![outcome; group.len()]);
        } else {
            groups.extend(halves(group));
        }
    }
    Ok(outcomes)
}

/// Writes all but their facts. After a conflict, what it has written must be rolled back.
async fn store(connection: &mut Connection, appends: &[&Append]) -> Result<Outcome, Error> {
    let parts = Vec::from_iter(appends.iter().flat_map(|append| append.parts()));
    for events in parts.chunks(EVENTS_A_STATEMENT) {
        if !insert(connection, events).await? {
            return Ok(Err(Error::Contended));
        }
    }
    for part in &parts {
        if let Some(partner) = &part.partner {
            partner.changes.release(connection, &partner.record).await?;
        }
        if let Some(held) = part.changes.write_all_but_new_rows(connection, &part.record).await? {
            return Ok(Err(Error::Claimed(held.to_owned())));
        }
        if part.changes.lifetime.is_some_and(|lifetime| lifetime.closed.is_some() && lifetime.retention.is_some()) {
            derived::delete_expired(connection, part.stamp.time).await?;
        }
    }
    let rows = parts.iter().flat_map(|part| part.changes.new_rows(&part.record));
    derived::put_rows(connection, rows.collect()).await.map(Ok)
}

/// Whether every event went in. None does while [`migrate::require_current`] fails.
async fn insert(connection: &mut Connection, events: &[&Append]) -> Result<bool, Error> {
    // Or SQLite would keep a copy of each page that it changes, to undo this one statement. An error undoes all anyway.
    let insert = if connection.is_postgres() { "INSERT" } else { "INSERT OR ROLLBACK" };
    let insert = sql(format!(
        "{insert} INTO {{j}}_events (record, revision, time, request_id, request_digest, payload, checksum, actor)
        SELECT column1, column2, column3, column4, column5, column6, column7, column8 FROM (VALUES {{rows}}) AS batch
        WHERE (SELECT version FROM {{j}}_format) = {FORMAT} AND {} AND (column9 IS NULL
            OR column9 = (SELECT time FROM {{j}}_events WHERE record = column1 AND revision = column2 - 1)
            AND column10 = (SELECT rewrites FROM {{j}}_records WHERE id = column1))
        ON CONFLICT DO NOTHING",
        migrate::has_keys(connection)
    ));
    let row = |append: &&Append| -> [Value; 10] {
        [
            append.record.as_str().into(),
            append.stamp.revision.into(),
            append.stamp.time.into(),
            append.receipt.as_ref().map(|receipt| receipt.request_id.as_str()).into(),
            append.receipt.as_ref().map(|receipt| receipt.digest.as_slice()).into(),
            append.payload.as_slice().into(),
            checksum(&append.payload).into(),
            Some(append.actor.as_str()).filter(|actor| !actor.is_empty()).into(),
            append.previous.into(),
            append.stamp.rewrites.into(),
        ]
    };
    Ok(connection.count(insert.rows(events.iter().map(row))).await? == events.len() as u64)
}
