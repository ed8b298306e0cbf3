//! One connection to either database.

use std::{io, time::Duration};

use futures_util::future::BoxFuture;
use sqlx::{
    AssertSqlSafe, Connection as _, Executor, FromRow, PgConnection, SqliteConnection, postgres::PgRow,
    sqlite::SqliteRow,
};
use tokio::time::timeout;

use super::statement::{Statement, Value, sql};
use crate::error::Error;

/// How long PostgreSQL may be silent. It ends a statement itself after five seconds, so this is a lost connection.
pub(super) const SILENCE_TIMEOUT: Duration = Duration::from_secs(6);

/// The same for upgrades and checks, whose statements may read the whole past.
const LONG_SILENCE_TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// What a row of either database can be read as.
pub(crate) trait Columns:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin + 'static
{
}

impl<T> Columns for T where T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin + 'static {}

/// What a query found.
pub(super) enum Rows {
    Sqlite(Vec<SqliteRow>),
    Postgres(Vec<PgRow>),
}

impl Rows {
    pub(super) fn read<T: Columns>(self) -> Result<Vec<T>, Error> {
        let rows: sqlx::Result<_> = match self {
            Self::Sqlite(rows) => rows.into_iter().map(|row| T::from_row(&row)).collect(),
            Self::Postgres(rows) => rows.into_iter().map(|row| T::from_row(&row)).collect(),
        };
        Ok(rows?)
    }
}

/// Runs queries: one connection within its transaction, or any of a pool.
pub(crate) trait Reader: Send {
    fn fetch<T: Columns>(&mut self, statement: Statement) -> impl Future<Output = Result<Vec<T>, Error>> + Send;
}

/// After an error its state is unknown, so it is closed and not used again. That also ends its transaction.
pub(crate) struct Connection {
    pub(super) driver: Driver,
    pub(super) journal: &'static str,
    silence_timeout: Duration,
}

pub(super) enum Driver {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

/// Gives up on a silent network. No such limit applies to SQLite, which would carry on regardless.
pub(super) async fn unless_silent<T>(limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    timeout(limit, work).await.map_err(|_| io::Error::new(io::ErrorKind::TimedOut, "it does not answer"))?
}

/// A macro, since each database has its own types of query and of value.
macro_rules! bound {
    ($text:expr, $statement:expr) => {
        $statement.values.iter().fold(sqlx::query($text), |query, value| match value {
            Value::Integer(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bytes(bytes) => query.bind(bytes),
        })
    };
}

impl Connection {
    pub(super) fn new(driver: Driver, journal: &'static str) -> Self {
        Self { driver, journal, silence_timeout: SILENCE_TIMEOUT }
    }

    /// Has `{j}` stand for another journal in the same database.
    pub(crate) fn switch_to(&mut self, journal: &'static str) {
        self.journal = journal;
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self.driver, Driver::Postgres(_))
    }

    /// Boxed, and with no type parameter, so that the drivers are compiled here and not again in each service.
    pub(super) fn query<'a>(&'a mut self, statement: &'a Statement) -> BoxFuture<'a, Result<Rows, Error>> {
        let text = self.text(&statement.text(self.is_postgres()));
        Box::pin(async {
            Ok(match &mut self.driver {
                Driver::Sqlite(connection) => Rows::Sqlite(bound!(text, statement).fetch_all(connection).await?),
                Driver::Postgres(connection) => {
                    let rows = bound!(text, statement).fetch_all(connection);
                    Rows::Postgres(unless_silent(self.silence_timeout, rows).await?)
                }
            })
        })
    }

    /// Returns how many rows it wrote.
    pub(super) async fn count(&mut self, statement: Statement) -> Result<u64, Error> {
        let text = self.text(&statement.text(self.is_postgres()));
        Ok(match &mut self.driver {
            Driver::Sqlite(connection) => bound!(text, statement).execute(connection).await?.rows_affected(),
            Driver::Postgres(connection) => {
                let done = bound!(text, statement).execute(connection);
                unless_silent(self.silence_timeout, done).await?.rows_affected()
            }
        })
    }

    pub(super) async fn execute(&mut self, statement: Statement) -> Result<(), Error> {
        self.count(statement).await.map(drop)
    }

    /// Runs any number of statements that have no values.
    pub(super) async fn script(&mut self, text: &str) -> Result<(), Error> {
        let text = self.text(text);
        let done = match &mut self.driver {
            Driver::Sqlite(connection) => connection.execute(text).await.map(drop),
            Driver::Postgres(connection) => {
                unless_silent(self.silence_timeout, connection.execute(text)).await.map(drop)
            }
        };
        Ok(done?)
    }

    pub(super) fn text(&self, text: &str) -> AssertSqlSafe<String> {
        AssertSqlSafe(text.replace("{j}", self.journal))
    }

    /// Begins a transaction that writes.
    pub(crate) async fn begin(&mut self) -> Result<(), Error> {
        self.script(if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" }).await
    }

    /// Begins a transaction that reads one moment of the data, for as long as it takes.
    pub(crate) async fn begin_snapshot(&mut self) -> Result<(), Error> {
        self.script(if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" }).await?;
        self.allow_long_statements().await
    }

    /// Keeps all others out of the journal until this transaction ends, however long that takes.
    pub(crate) async fn lock_out_others(&mut self) -> Result<(), Error> {
        if self.is_postgres() {
            self.script("LOCK TABLE {j}_events, {j}_format").await?;
        }
        self.allow_long_statements().await
    }

    /// Waits for the events that others are storing, and holds back any more until this transaction ends.
    pub(super) async fn hold_back_events(&mut self) -> Result<(), Error> {
        if self.is_postgres() {
            self.script("LOCK TABLE {j}_events IN SHARE ROW EXCLUSIVE MODE").await?;
        }
        Ok(())
    }

    /// Has replicas that start together take turns, even before there is a table to lock.
    pub(super) async fn queue_up(&mut self) -> Result<(), Error> {
        if self.is_postgres() {
            self.execute(sql("SELECT 1 FROM pg_advisory_xact_lock(hashtext(current_schema() || '.{j}'))")).await?;
        }
        Ok(())
    }

    /// For the rest of the transaction.
    pub(crate) async fn allow_long_statements(&mut self) -> Result<(), Error> {
        if self.is_postgres() {
            self.script("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '1min'")
                .await?;
        }
        self.silence_timeout = LONG_SILENCE_TIMEOUT;
        Ok(())
    }

    /// Gives up sooner on silence again, though a long transaction may still be slow to commit.
    pub(super) fn expect_short_statements(&mut self) {
        self.silence_timeout = 10 * SILENCE_TIMEOUT;
    }

    pub(crate) async fn commit(&mut self) -> Result<(), Error> {
        self.script("COMMIT").await?;
        self.silence_timeout = SILENCE_TIMEOUT;
        Ok(())
    }

    /// SQLite folds its `-wal` file back in only when its last connection is closed, so that must be awaited.
    pub(crate) async fn close(self) {
        match self.driver {
            Driver::Sqlite(connection) => connection.close().await.ok(),
            Driver::Postgres(connection) => unless_silent(Duration::from_millis(100), connection.close()).await.ok(),
        };
    }
}

impl Reader for Connection {
    async fn fetch<T: Columns>(&mut self, statement: Statement) -> Result<Vec<T>, Error> {
        self.query(&statement).await?.read()
    }
}
