//! A venue's data on either database, for tests that look at it or damage it behind the server's back.

use std::{fs, path::Path};

use boliche_journal::Database;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use super::{Postgres, Ran, Server, run};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/journal/released");

pub(crate) enum Data {
    Sqlite(TempDir),
    Postgres(Postgres),
}

/// A connection to the file that has the tables which `sql` names.
pub(super) async fn sqlite_for(folder: &Path, sql: &str) -> SqliteConnection {
    let journal = ["session", "booking", "league", "bowler"]
        .into_iter()
        .find(|name| sql.contains(&format!("{name}_")))
        .unwrap_or("table");
    let file = format!("{journal}s.sqlite");
    SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(folder.join(file))).await.unwrap()
}

/// Runs `$work` on a connection to the database that has the tables which `$sql` names.
macro_rules! connected {
    ($data:expr, $sql:expr, |$connection:ident| $work:expr) => {
        match $data {
            Data::Sqlite(folder) => {
                let mut $connection = sqlite_for(folder.path(), $sql).await;
                ($work, $connection.close().await.unwrap()).0
            }
            Data::Postgres(postgres) => {
                let mut $connection = PgConnection::connect(&postgres.url).await.unwrap();
                $work
            }
        }
    };
}

impl Data {
    pub(crate) fn sqlite() -> Self {
        Self::Sqlite(tempfile::tempdir().unwrap())
    }

    pub(crate) fn postgres() -> Self {
        Self::Postgres(Postgres::new())
    }

    /// Fills it with what a release wrote, such as `format-1`.
    pub(crate) async fn with_released(self, format: &str) -> Self {
        self.with_fixture(&Path::new(RELEASED).join(format)).await
    }

    /// The same from any folder, which has SQLite's files and `postgres.sql`.
    pub(crate) async fn with_fixture(self, fixture: &Path) -> Self {
        match &self {
            Self::Sqlite(folder) => {
                let files = fs::read_dir(fixture).unwrap().map(|file| file.unwrap());
                for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "sqlite")) {
                    fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
                }
            }
            Self::Postgres(_) => self.edit(&fs::read_to_string(fixture.join("postgres.sql")).unwrap()).await,
        }
        self
    }

    pub(crate) fn folder(&self) -> &Path {
        let Self::Sqlite(folder) = self else { panic!("PostgreSQL has no folder") };
        folder.path()
    }

    pub(crate) fn flags(&self) -> [&str; 2] {
        match self {
            Self::Sqlite(folder) => ["--data", folder.path().to_str().unwrap()],
            Self::Postgres(postgres) => ["--database-url", &postgres.url],
        }
    }

    pub(crate) fn database(&self) -> Database {
        match self {
            Self::Sqlite(folder) => Database::Sqlite(folder.path().into()),
            Self::Postgres(postgres) => Database::Postgres(postgres.url.clone()),
        }
    }

    pub(crate) fn serve(&self) -> Server {
        Server::start(&self.flags())
    }

    /// Runs a command, such as `check`, on it.
    pub(crate) fn run(&self, args: &[&str]) -> Ran {
        run(&[args, &self.flags()].concat())
    }

    /// The number of rows changed.
    pub(crate) async fn execute(&self, sql: &str) -> sqlx::Result<u64> {
        connected!(self, sql, |connection| connection
            .execute(AssertSqlSafe(sql))
            .await
            .map(|done| done.rows_affected()))
    }

    /// It must change something.
    pub(crate) async fn edit(&self, sql: &str) {
        assert!(self.execute(sql).await.unwrap() > 0, "{sql}");
    }

    pub(crate) async fn number(&self, sql: &str) -> i64 {
        connected!(self, sql, |connection| sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_one(&mut connection)
            .await
            .unwrap())
    }
}
