//! Goes through every record of a journal, a few at a time, so that memory does not grow with history.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use futures_util::future::join_all;

use super::{
    FORMAT,
    connection::{Connection, Reader},
    derived, facts,
    read::{self, Head},
    statement::sql,
    tables,
};
use crate::{
    error::{Damage, Error},
    journal::{Journal, Replayed},
    time::Time,
};

const RECORDS_AT_ONCE: i64 = 32;

/// Progress is reported after this long, and at every multiple of this many records.
const PROGRESS_EVERY: Duration = Duration::from_secs(2);
const PROGRESS_STEP: i64 = 64 * RECORDS_AT_ONCE;

/// Records come by id, and ids follow the time of opening to well within this.
const ID_DRIFT_MICROS: i64 = 60_000_000;

/// One record: what is stored about it, and what its events say.
pub(crate) struct Visit {
    pub(crate) id: String,
    pub(crate) head: Option<Head>,
    pub(crate) replayed: Result<Replayed, Damage>,
}

/// An SQL condition: an event's record could be an id. In SQLite, damage can make it any bytes at all.
fn has_id(connection: &Connection) -> &'static str {
    if connection.is_postgres() { "TRUE" } else { "typeof(record) = 'text' AND record NOT GLOB '*[^0-9a-f-]*'" }
}

/// The number of events that [`next`] passes over, since they name no record.
pub(crate) async fn count_strays(connection: &mut Connection) -> Result<i64, Error> {
    let select = sql(format!("SELECT COUNT(*) FROM {{j}}_events WHERE NOT ({})", has_id(connection)));
    Ok(connection.fetch(select).await?.pop().map_or(0, |(count,)| count))
}

/// `None` too if it is unreadable, or in an older format.
pub(crate) async fn head(connection: &mut Connection, format: i64, id: &str) -> Result<Option<Head>, Error> {
    if format < FORMAT {
        return Ok(None);
    }
    match read::head(connection, id).await {
        Err(Error::Damaged(_)) => Ok(None),
        head => head,
    }
}

/// The next records after the id `after`; none at the end.
pub(crate) async fn next(
    connection: &mut Connection,
    journal: &Journal,
    format: i64,
    after: &str,
) -> Result<Vec<Visit>, Error> {
    let has_id = has_id(connection);
    let select = sql(format!(
        "SELECT DISTINCT record FROM {{j}}_events WHERE record > $1 AND {has_id} ORDER BY record LIMIT $2"
    ));
    let mut replays = Vec::new();
    for (id,) in connection.fetch::<(String,)>(select.bind(after).bind(RECORDS_AT_ONCE)).await? {
        let head = head(connection, format, &id).await?;
        let events = read::all_events(connection, format, &id).await;
        replays.push(async move {
            let was_closed = head.is_some_and(|head| head.closed.is_some());
            match async { journal.replay(&id, was_closed, events?).await }.await {
                Ok(replayed) => Ok(Visit { id, head, replayed: Ok(replayed) }),
                Err(Error::Damaged(damage)) => Ok(Visit { id, head, replayed: Err(damage) }),
                Err(error) => Err(error),
            }
        });
    }
    join_all(replays).await.into_iter().collect()
}

/// What a replay of every record writes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rebuild {
    Feed,
    /// For data from before some list was kept.
    FeedAndRows,
}

/// Makes the feed anew from every record as it now stands, in the order of time. Damaged records are left out.
pub(crate) async fn rebuild(
    connection: &mut Connection,
    journal: &Journal,
    what: Rebuild,
    tag: i64,
    mut progress: impl FnMut(i64, i64) + Send,
) -> Result<(), Error> {
    facts::clear(connection).await?;
    let total = tables::count_records(connection).await?;
    // Facts wait here until no record still to come can have an earlier one.
    let mut waiting = BTreeMap::new();
    let (mut after, mut done, mut reported) = (String::new(), 0, Instant::now());
    loop {
        let visits = next(connection, journal, FORMAT, &after).await?;
        let (is_last, mut settled) = (visits.is_empty(), Time(i64::MIN));
        for Visit { id, replayed, .. } in visits {
            match replayed {
                Ok(Replayed { opened, facts, projection, .. }) => {
                    if what == Rebuild::FeedAndRows {
                        let rows = projection.rows.iter().map(|(key, row)| (&*id, key, row));
                        derived::put_rows(connection, rows.collect()).await?;
                    }
                    // A record's own facts keep their order, even where the clock was set back.
                    let mut time = opened;
                    for (index, fact) in facts.into_iter().enumerate() {
                        time = time.max(fact.time);
                        waiting.insert((time, done, index), (id.clone(), fact.message));
                    }
                    settled = Time(opened.0.saturating_sub(ID_DRIFT_MICROS));
                }
                Err(damage) => tracing::warn!("{} {id} is damaged, and left out of the feed: {damage}", journal.name),
            }
            (after, done) = (id, done + 1);
        }
        let later = if is_last { BTreeMap::new() } else { waiting.split_off(&(settled, 0, 0)) };
        let ready = Vec::from_iter(waiting.values().map(|(id, fact)| (id.as_str(), fact.as_slice())));
        facts::append(connection, &ready, tag).await?;
        waiting = later;
        if is_last {
            return Ok(());
        }
        if reported.elapsed() >= PROGRESS_EVERY || done % PROGRESS_STEP == 0 {
            progress(done, total);
            reported = Instant::now();
        }
    }
}
