//! Reading records. Each query is served by an index, so that none slows down as history grows.

use std::{collections::BTreeSet, time::Duration};

use super::{
    FORMAT, checksum,
    connection::Reader,
    statement::{Statement, sql},
};
use crate::{
    error::{Damage, Error},
    projection::REPLACES,
    record::{Stamp, Stored},
    time::Time,
};

/// The [`Stamp`] of the record `id`. The casts let even a damaged event be read.
const LATEST: &str = "
    COALESCE((SELECT CAST(revision AS BIGINT) FROM {j}_events
        WHERE record = id ORDER BY {j}_events.revision DESC LIMIT 1), 0),
    COALESCE((SELECT CAST(time AS BIGINT) FROM {j}_events
        WHERE record = id ORDER BY {j}_events.revision DESC LIMIT 1), 0),
    rewrites";

/// What is known of a record without folding its events.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub(crate) opened: Time,
    pub(crate) closed: Option<Time>,
    pub(crate) retention: Option<Duration>,
    /// An operator has accepted that it is damaged.
    pub(crate) accepted: bool,
    pub(crate) latest: Stamp,
}

pub(crate) async fn head(reader: &mut impl Reader, id: &str) -> Result<Option<Head>, Error> {
    let select = sql(format!("SELECT opened, closed, retention, accepted, {LATEST} FROM {{j}}_records WHERE id = $1"));
    let row = reader.fetch::<(i64, Option<i64>, Option<i64>, i64, i64, i64, i64)>(select.bind(id)).await?.pop();
    Ok(row.map(|(opened, closed, retention, accepted, revision, time, rewrites)| Head {
        accepted: accepted == 1,
        opened: Time(opened),
        closed: closed.map(Time),
        retention: retention.map(|micros| Duration::from_micros(micros.unsigned_abs())),
        latest: Stamp { revision, time: Time(time), rewrites },
    }))
}

/// Every open record, the earliest opened first, with its latest event.
pub(crate) async fn open_records(reader: &mut impl Reader) -> Result<Vec<(String, Stamp)>, Error> {
    let select = sql(format!("SELECT id, {LATEST} FROM {{j}}_records WHERE closed IS NULL ORDER BY opened"));
    let rows: Vec<(String, i64, i64, i64)> = reader.fetch(select).await?;
    Ok(rows
        .into_iter()
        .map(|(id, revision, time, rewrites)| (id, Stamp { revision, time: Time(time), rewrites }))
        .collect())
}

/// Up to `limit` of a record's events from revision `first` on, with none missing and every checksum right.
pub(crate) async fn events(
    reader: &mut impl Reader,
    id: &str,
    first: i64,
    limit: i64,
) -> Result<Vec<Stored<Vec<u8>>>, Error> {
    select_events(reader, FORMAT, first, sql("ORDER BY revision LIMIT $3").bind(id).bind(first).bind(limit)).await
}

/// All of them, from data that may not have been upgraded.
pub(crate) async fn all_events(reader: &mut impl Reader, format: i64, id: &str) -> Result<Vec<Stored<Vec<u8>>>, Error> {
    select_events(reader, format, 1, sql("ORDER BY revision").bind(id).bind(1)).await
}

/// Those from a known one on; none if they have been rewritten since it was read.
pub(crate) async fn events_from(
    reader: &mut impl Reader,
    id: &str,
    known: Stamp,
) -> Result<Vec<Stored<Vec<u8>>>, Error> {
    let rest = sql("AND (SELECT rewrites FROM {j}_records WHERE id = $1) = $3 ORDER BY revision");
    select_events(reader, FORMAT, known.revision, rest.bind(id).bind(known.revision).bind(known.rewrites)).await
}

/// `rest` ends the query, and has all of its values.
async fn select_events(
    reader: &mut impl Reader,
    format: i64,
    first: i64,
    rest: Statement,
) -> Result<Vec<Stored<Vec<u8>>>, Error> {
    type Row = (i64, i64, Option<String>, Vec<u8>, i64);
    let actor = if format == 1 { "CAST(NULL AS TEXT)" } else { "actor" };
    let select = format!(
        "SELECT revision, time, {actor}, payload, checksum FROM {{j}}_events WHERE record = $1 AND revision >= $2"
    );
    let rows: Vec<Row> = reader.fetch(rest.after(&select)).await?;
    let verify = |((revision, time, actor, event, sum), expected): (Row, i64)| {
        if revision != expected {
            Err(Damage::new(format!("event {expected} is missing")).into())
        } else if sum != checksum(&event) {
            Err(Damage::new(format!("event {expected} fails its checksum")).into())
        } else {
            Ok(Stored { revision, time: Time(time), actor: actor.unwrap_or_default(), event })
        }
    };
    rows.into_iter().zip(first..=i64::MAX).map(verify).collect()
}

/// The record that a request id was used on, and that request's digest.
pub(crate) async fn request(reader: &mut impl Reader, request_id: &str) -> Result<Option<(String, Vec<u8>)>, Error> {
    let select = sql("SELECT record, request_digest FROM {j}_events WHERE request_id = $1");
    Ok(reader.fetch(select.bind(request_id)).await?.pop())
}

/// The open record that holds a claim.
pub(crate) async fn holder(reader: &mut impl Reader, claim: &str) -> Result<Option<String>, Error> {
    let select = sql("SELECT id FROM {j}_claims JOIN {j}_records ON id = record WHERE key = $1 AND closed IS NULL");
    Ok(reader.fetch(select.bind(claim)).await?.pop().map(|(id,)| id))
}

/// The record, open or closed, that has taken the place of `id`.
pub(crate) async fn replacement(reader: &mut impl Reader, id: &str) -> Result<Option<String>, Error> {
    let select = sql(format!("SELECT record FROM {{j}}_claims WHERE key = '{REPLACES}' || $1"));
    Ok(reader.fetch(select.bind(id)).await?.pop().map(|(id,)| id))
}

pub(crate) async fn claims(reader: &mut impl Reader, id: &str) -> Result<BTreeSet<String>, Error> {
    let keys: Vec<(String,)> = reader.fetch(sql("SELECT key FROM {j}_claims WHERE record = $1").bind(id)).await?;
    Ok(keys.into_iter().map(|(key,)| key).collect())
}
