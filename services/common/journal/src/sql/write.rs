//! Stores a batch of events in one commit. An event that conflicts fails alone.

use super::{
    FORMAT, checksum,
    connection::{Connection, Reader},
    derived::{self, Changes},
    facts, migrate,
    statement::{Value, sql},
};
use crate::{command::Receipt, error::Error, feed::Cursor, record::Stamp, time::Time};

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

    /// It may fail once its event is in.
    fn needs_savepoint(&self) -> bool {
        !self.changes.claimed.is_empty() || self.partner.is_some() || !self.earlier.is_empty()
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
    // Most batches are only events, and one statement is a transaction by itself.
    let is_plain =
        batch.iter().all(|append| append.changes.is_empty() && append.facts.is_empty() && !append.needs_savepoint());
    if !is_plain {
        connection.begin().await?;
    }
    let together: Vec<_> = batch.iter().copied().filter(|append| !append.needs_savepoint()).collect();
    let inserted = insert(connection, &together).await?;
    let mut outcomes = Vec::with_capacity(batch.len());
    for append in batch {
        outcomes.push(if append.needs_savepoint() {
            insert_alone(connection, append).await?
        } else if inserted.iter().any(|(record,)| *record == append.record) {
            derive(connection, append).await?
        } else {
            Err(Error::Contended)
        });
    }
    if is_plain {
        return Ok((outcomes, None));
    }
    let stored = batch.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
    let parts = stored.flat_map(|(append, _)| append.parts());
    let facts = Vec::from_iter(parts.flat_map(|part| part.facts.iter().map(|fact| (&*part.record, fact.as_slice()))));
    let cursor = facts::append(connection, &facts, tag).await?;
    connection.commit().await?;
    Ok((outcomes, cursor))
}

/// Returns the records whose event went in. None does while [`migrate::require_current`] fails.
async fn insert(connection: &mut Connection, batch: &[&Append]) -> Result<Vec<(String,)>, Error> {
    if batch.is_empty() {
        return Ok(Vec::new());
    }
    let insert = "INSERT INTO {j}_events (record, revision, time, request_id, request_digest, payload, checksum, actor)
        SELECT column1, column2, column3, column4, column5, column6, column7, column8 FROM (VALUES {rows}) AS batch
        WHERE (SELECT version FROM {j}_format) = $1 AND {has_keys} AND (column9 IS NULL
            OR column9 = (SELECT time FROM {j}_events WHERE record = column1 AND revision = column2 - 1)
            AND column10 = (SELECT rewrites FROM {j}_records WHERE id = column1))
        ON CONFLICT DO NOTHING RETURNING record";
    let insert = sql(insert.replace("{has_keys}", migrate::has_keys(connection)));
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
    let insert = insert.bind(FORMAT).rows(batch.iter().map(row));
    connection.fetch(insert).await
}

async fn insert_alone(connection: &mut Connection, append: &Append) -> Result<Outcome, Error> {
    connection.script("SAVEPOINT alone").await?;
    let parts = Vec::from_iter(append.parts());
    let mut outcome =
        if insert(connection, &parts).await?.len() == parts.len() { Ok(()) } else { Err(Error::Contended) };
    if let Some(partner) = &append.partner {
        partner.changes.release(connection, &partner.record).await?;
    }
    for part in parts {
        if outcome.is_ok() {
            outcome = derive(connection, part).await?;
        }
    }
    connection.script(if outcome.is_ok() { "RELEASE alone" } else { "ROLLBACK TO alone; RELEASE alone" }).await?;
    Ok(outcome)
}

async fn derive(connection: &mut Connection, append: &Append) -> Result<Outcome, Error> {
    if let Some(held) = append.changes.write(connection, &append.record).await? {
        return Ok(Err(Error::Claimed(held.to_owned())));
    }
    if append.changes.lifetime.is_some_and(|lifetime| lifetime.closed.is_some() && lifetime.retention.is_some()) {
        derived::delete_expired(connection, append.stamp.time).await?;
    }
    Ok(Ok(()))
}
