//! What only SQLite is asked to do.

use std::{path::Path, sync::Arc};

use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
use tokio_util::sync::CancellationToken;

use super::{
    connection::{Connection, Driver, Reader},
    statement::sql,
};
use crate::error::{DatabaseError, Error};

/// A commit is flushed before it counts.
const SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

/// Up to 16 MiB of pages stay in memory, and the `-wal` file is folded in at 64 MiB. Balls write the same pages again and
/// again, and a checkpoint copies each only once.
const WRITER_SETTINGS: &str = "PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 16384";

/// Room for each size of insert that a busy writer makes.
const PREPARED_STATEMENTS: usize = 256;

/// The file must be there, so that one which has gone is never replaced by an empty one.
pub(super) async fn connect(file: &Path, journal: &'static str) -> Result<Connection, Error> {
    let options = SqliteConnectOptions::new().filename(file).statement_cache_capacity(PREPARED_STATEMENTS);
    let mut connection = Connection::new(Driver::Sqlite(options.connect().await?), journal);
    connection.script(SETTINGS).await?;
    Ok(connection)
}

/// A connection to PostgreSQL is left as it is.
pub(super) async fn for_writing(mut connection: Connection) -> Result<Connection, Error> {
    if !connection.is_postgres() {
        connection.script(WRITER_SETTINGS).await?;
    }
    Ok(connection)
}

/// Lets readers and the writer work at once. The file keeps this mode.
pub(super) async fn use_wal(connection: &mut Connection) -> Result<(), Error> {
    connection.script("PRAGMA journal_mode = WAL").await
}

/// Moves all that the `-wal` file holds into the main one. False if another program's read is in the way.
pub(super) async fn checkpoint(connection: &mut Connection) -> Result<bool, Error> {
    let outcome: Vec<(i64,)> = connection.fetch(sql("PRAGMA wal_checkpoint(TRUNCATE)")).await?;
    Ok(outcome == [(0,)])
}

/// Writes the file anew, and empties its `-wal`. `secure_delete` would not do, since it leaves what was deleted before it
/// was set, and the copies that moving rows between pages makes. False if another program's read is in the way.
pub(super) async fn compact(connection: &mut Connection) -> Result<bool, Error> {
    connection.script("VACUUM").await?;
    checkpoint(connection).await
}

/// Writes one moment of the database into an empty file.
pub(crate) async fn snapshot(connection: &mut Connection, to: &str) -> Result<(), Error> {
    connection.execute(sql("VACUUM INTO $1").bind(to)).await
}

/// Reads every page. It is cut short, with an error, once `stop` is cancelled.
pub(super) async fn verify_pages(connection: &mut Connection, stop: CancellationToken) -> Result<(), Error> {
    if let Driver::Sqlite(connection) = &mut connection.driver {
        connection.lock_handle().await?.set_progress_handler(10_000, move || !stop.is_cancelled());
    }
    verify(connection, "PRAGMA quick_check(1)").await
}

/// Reads every page, and compares every index with its table.
pub(crate) async fn verify_indexes(connection: &mut Connection) -> Result<(), Error> {
    verify(connection, "PRAGMA integrity_check(1)").await
}

async fn verify(connection: &mut Connection, pragma: &str) -> Result<(), Error> {
    match connection.fetch::<(String,)>(sql(pragma)).await?.pop() {
        Some((finding,)) if finding != "ok" => {
            let cause = format!("the file is damaged ({})", finding.lines().last().unwrap_or_default());
            Err(Error::Corrupt(DatabaseError(Arc::new(std::io::Error::other(cause).into()))))
        }
        _ => Ok(()),
    }
}
