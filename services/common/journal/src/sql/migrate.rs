//! Brings a journal to this release's format. An upgrade is one transaction, so it happens whole or not at all.

use super::{
    FORMAT,
    connection::{Connection, Reader},
    replay::{self, Rebuild},
    statement::sql,
};
use crate::{
    error::{Damage, Error},
    journal::Journal,
};

/// Each leads to the format of its number. New data goes through them all, so that it is like upgraded data.
const MIGRATIONS: [(i64, &str); 2] = [(1, include_str!("migrations/1.sql")), (2, include_str!("migrations/2.sql"))];

/// The first format with a feed. Older data gets one from its whole past.
const FIRST_WITH_FEED: i64 = 2;

/// What the two databases say differently: SQLite first.
const DIALECT: [(&str, &str, &str); 4] = [
    ("{bytes}", "BLOB", "BYTEA"),
    ("{bytewise}", "", "COLLATE \"C\""),
    ("{clustered}", "WITHOUT ROWID", ""),
    ("{row_number}", "INTEGER", "BIGINT"),
];

/// The format of the data: 0 if there are no tables, and an error if a newer release wrote it.
pub(crate) async fn format(connection: &mut Connection) -> Result<i64, Error> {
    let exists = sql(if connection.is_postgres() {
        "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = '{j}_format'"
    } else {
        "SELECT 1 FROM sqlite_master WHERE name = '{j}_format'"
    });
    if connection.fetch::<()>(exists).await?.is_empty() {
        return Ok(0);
    }
    match version(connection).await? {
        found if found > FORMAT => Err(Error::Format { found, used: FORMAT }),
        found => Ok(found),
    }
}

/// The format of a journal that should be there.
pub(crate) async fn existing_format(connection: &mut Connection) -> Result<i64, Error> {
    match format(connection).await? {
        0 => Err(Damage::new("it holds no venue's data; restore it from a backup").into()),
        found => Ok(found),
    }
}

/// An SQL condition: the keys that decide every race are there. `pg_restore` adds them only after all the data.
pub(super) fn has_keys(connection: &Connection) -> &'static str {
    let on_postgres = "(SELECT COUNT(*) FROM pg_index
        WHERE indisunique AND indisvalid AND indrelid IN ('{j}_events'::regclass, '{j}_claims'::regclass)) >= 3";
    if connection.is_postgres() { on_postgres } else { "TRUE" }
}

/// Says why the tables cannot be written, if they cannot.
pub(crate) async fn require_current(connection: &mut Connection) -> Result<(), Error> {
    let found = version(connection).await?;
    if found != FORMAT {
        return Err(Error::Format { found, used: FORMAT });
    }
    if connection.fetch::<()>(sql(format!("SELECT 1 WHERE {}", has_keys(connection)))).await?.is_empty() {
        let cause = "its tables lack their keys, so a restore is under way or has failed";
        return Err(sqlx::Error::from(std::io::Error::other(cause)).into());
    }
    Ok(())
}

async fn version(connection: &mut Connection) -> Result<i64, Error> {
    let row = connection.fetch(sql("SELECT version FROM {j}_format")).await?.pop();
    row.map(|(version,)| version)
        .ok_or_else(|| Damage::new("its format is not recorded; restore it from a backup").into())
}

/// Creates or upgrades the tables. `progress` is told, now and then, how many records are done and of how many.
pub(crate) async fn upgrade(
    connection: &mut Connection,
    journal: &Journal,
    tag: i64,
    progress: impl FnMut(i64, i64) + Send,
) -> Result<(), Error> {
    if format(connection).await? == FORMAT {
        return Ok(());
    }
    connection.begin().await?;
    connection.queue_up().await?;
    let found = format(connection).await?;
    if (1..FORMAT).contains(&found) {
        connection.lock_out_others().await?;
    }
    run_scripts(connection, found, journal.from_format_1.filter(|_| found == 1).unwrap_or_default()).await?;
    if (1..FIRST_WITH_FEED).contains(&found) {
        connection.expect_short_statements();
        replay::rebuild(connection, journal, Rebuild::FeedAndRows, tag, progress).await?;
    }
    connection.commit().await
}

/// Gives an empty SQLite file its tables.
pub(crate) async fn create(connection: &mut Connection) -> Result<(), Error> {
    connection.begin().await?;
    run_scripts(connection, 0, "").await?;
    connection.commit().await
}

async fn run_scripts(connection: &mut Connection, found: i64, from_format_1: &str) -> Result<(), Error> {
    for (_, script) in MIGRATIONS.iter().filter(|(format, _)| *format > found) {
        let mut script = script.replace("{from_format_1}", from_format_1);
        for (word, sqlite, postgres) in DIALECT {
            script = script.replace(word, if connection.is_postgres() { postgres } else { sqlite });
        }
        connection.script(&script).await?;
    }
    Ok(())
}
