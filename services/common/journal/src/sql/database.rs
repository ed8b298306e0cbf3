//! Where a journal lives, how to connect to it, and all that differs between SQLite and PostgreSQL.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, Transaction, any::AnyPoolOptions};
use tokio::time::timeout;

use super::{Error, Sql};

/// The version of the tables and of the events in them.
const FORMAT: i64 = 1;

const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

/// The timeouts free the locks of a replica that is paused or cut off.
const POSTGRES_SETTINGS: &str = "SET statement_timeout = '5s'; SET idle_in_transaction_session_timeout = '5s';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// How long PostgreSQL may be silent before its connection is given up.
const PATIENCE: Duration = Duration::from_secs(8);

/// Where a venue's data is kept.
#[derive(Clone)]
pub enum Database {
    /// A folder, with an SQLite file for each service. One process uses it at a time.
    Sqlite(PathBuf),
    /// A `postgres://` URL. Any number of replicas may share it.
    Postgres(String),
}

/// One journal in a database.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) name: &'static str,
    pub(super) url: String,
    /// `None` for PostgreSQL.
    file: Option<PathBuf>,
}

pub(super) fn sqlite_file(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}s.sqlite"))
}

impl Place {
    pub(super) fn new(database: &Database, name: &'static str) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        match database {
            Database::Postgres(url) if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                Ok(Self { name, url: url.clone(), file: None })
            }
            Database::Postgres(_) => Err(Error::new("the database URL", "it must begin with postgres://")),
            Database::Sqlite(folder) => {
                fs::create_dir_all(folder).map_err(|error| Error::new(folder.display(), error))?;
                let file = sqlite_file(folder, name);
                let absolute = std::path::absolute(&file).map_err(|error| Error::new(file.display(), error))?;
                let path = absolute.to_str().ok_or_else(|| Error::new(file.display(), "the path is not UTF-8"))?;
                let url = format!("sqlite:{}?mode=rwc", utf8_percent_encode(path, NON_ALPHANUMERIC));
                Ok(Self { name, url, file: Some(file) })
            }
        }
    }

    pub(super) fn is_postgres(&self) -> bool {
        self.file.is_none()
    }

    /// Puts this journal's name where `text` says `{j}`.
    pub(super) fn sql(&self, text: &str) -> Sql {
        AssertSqlSafe(text.replace("{j}", self.name))
    }

    /// Keeps other servers off an SQLite file, since this one will trust its memory.
    pub(super) fn lock(&self) -> Result<Option<File>, Error> {
        let Some(file) = &self.file else { return Ok(None) };
        let lock = File::create(file.with_extension("lock")).map_err(|error| Error::new(self, error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Err(Error::new(self, "another boliche is using it; stop that one first")),
            Err(TryLockError::Error(error)) => Err(Error::new(self, error)),
        }
    }

    pub(super) async fn connect(&self) -> sqlx::Result<AnyConnection> {
        self.patiently(async {
            let mut connection = AnyConnection::connect(&self.url).await?;
            connection.execute(self.settings()).await?;
            Ok(connection)
        })
        .await
    }

    pub(super) fn readers(&self) -> Result<AnyPool, Error> {
        let settings = self.settings();
        AnyPoolOptions::new()
            .max_connections(if self.is_postgres() { 8 } else { 4 })
            .acquire_timeout(Duration::from_secs(3))
            .test_before_acquire(self.is_postgres())
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }))
            .connect_lazy(&self.url)
            .map_err(|error| Error::sql(self, &error))
    }

    fn settings(&self) -> &'static str {
        if self.is_postgres() { POSTGRES_SETTINGS } else { SQLITE_SETTINGS }
    }

    /// Gives up on a silent network. A slow disk is waited for, since SQLite would carry on regardless.
    pub(super) async fn patiently<T>(&self, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
        if self.is_postgres() {
            timeout(PATIENCE, work).await.map_err(|_| io::Error::from(io::ErrorKind::TimedOut))?
        } else {
            work.await
        }
    }

    pub(super) async fn begin<'c>(&self, connection: &'c mut AnyConnection) -> sqlx::Result<Transaction<'c, Any>> {
        connection.begin_with(if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" }).await
    }

    /// Connects, and leaves the tables at this release's format.
    pub(super) async fn prepare(&self) -> Result<AnyConnection, Error> {
        let mut connection = self.connect().await.map_err(|error| Error::sql(self, &error))?;
        match self.migrate(&mut connection).await.map_err(|error| Error::sql(self, &error))? {
            FORMAT => Ok(connection),
            found => Err(Error::new(
                self,
                format!("it has format {found}, from a newer boliche, and this one reads format {FORMAT}; upgrade"),
            )),
        }
    }

    async fn migrate(&self, connection: &mut AnyConnection) -> sqlx::Result<i64> {
        let mut transaction = self.begin(connection).await?;
        if self.is_postgres() {
            // Replicas that start together take turns. The key is arbitrary.
            transaction.execute("SELECT 1 FROM pg_advisory_xact_lock(8011031)").await?;
        }
        transaction.execute(self.sql("CREATE TABLE IF NOT EXISTS {j}_format (version BIGINT NOT NULL)")).await?;
        let found =
            sqlx::query_scalar(self.sql("SELECT version FROM {j}_format")).fetch_optional(&mut *transaction).await?;
        if found.is_none() {
            let (bytes, clustered) = if self.is_postgres() { ("BYTEA", "") } else { ("BLOB", "WITHOUT ROWID") };
            let schema = include_str!("schema.sql").replace("{bytes}", bytes).replace("{clustered}", clustered);
            transaction.execute(self.sql(&schema)).await?;
        }
        transaction.commit().await?;
        Ok(found.unwrap_or(FORMAT))
    }
}

/// Never the URL, which may hold a password.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => file.display().fmt(f),
            None => f.write_str("the PostgreSQL database"),
        }
    }
}
