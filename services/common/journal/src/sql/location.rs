//! Where one journal is.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    connection::{Connection, Driver},
    postgres::{self, Hosts},
    sqlite,
};
use crate::{
    error::{Error, StorageError},
    files,
    storage::Database,
};

#[derive(Clone)]
pub(crate) struct Location {
    pub(crate) journal: &'static str,
    server: Server,
}

#[derive(Clone)]
enum Server {
    Sqlite(PathBuf),
    Postgres(Arc<Hosts>),
}

impl Location {
    pub(crate) fn new(database: &Database, journal: &'static str) -> Result<Self, StorageError> {
        match database {
            Database::Sqlite(folder) => Ok(Self::of_file(&folder.join(files::name(journal)), journal)),
            Database::Postgres(url) => {
                let hosts = Hosts::parse(url).map_err(|cause| StorageError::new("the database URL", cause))?;
                Ok(Self { journal, server: Server::Postgres(Arc::new(hosts)) })
            }
        }
    }

    pub(crate) fn of_file(file: &Path, journal: &'static str) -> Self {
        Self { journal, server: Server::Sqlite(file.to_owned()) }
    }

    /// `None` for PostgreSQL.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.server {
            Server::Sqlite(file) => Some(file),
            Server::Postgres(_) => None,
        }
    }

    /// `None` for SQLite.
    pub(super) fn hosts(&self) -> Option<&Hosts> {
        match &self.server {
            Server::Sqlite(_) => None,
            Server::Postgres(hosts) => Some(hosts),
        }
    }

    /// Whether other processes may write too, so that memory is only a cache.
    pub(crate) fn is_shared(&self) -> bool {
        self.hosts().is_some()
    }

    pub(crate) async fn connect(&self) -> Result<Connection, Error> {
        match &self.server {
            Server::Sqlite(file) => sqlite::connect(file, self.journal).await,
            Server::Postgres(hosts) => Ok(Connection::new(Driver::Postgres(hosts.connect().await?), self.journal)),
        }
    }

    /// Does some work on a connection of its own, and closes that whatever comes of it.
    pub(crate) async fn with_connection<T>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut connection = self.connect().await?;
        let outcome = work(&mut connection).await;
        connection.close().await;
        outcome
    }

    /// An error here, for whoever runs the command.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> StorageError {
        let cause = cause.to_string();
        StorageError::new(self, format!("{cause}{}", postgres::advice(&cause)))
    }
}

/// Never the URL, which may hold a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file() {
            Some(file) => file.display().fmt(f),
            None => write!(f, "the {}s in PostgreSQL", self.journal),
        }
    }
}
