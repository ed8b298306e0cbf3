//! What can go wrong. These texts are for logs and operators; a service words its own for callers.

use std::{fmt::Display, sync::Arc};

/// Why a read or a change did not happen.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// No record has that id.
    #[error("no record has that id")]
    NotFound,
    /// No record holds the claim that a command was addressed to.
    #[error("no record holds {0}")]
    Unclaimed(String),
    /// Another record holds a claim that the change needs.
    #[error("another record holds {0}")]
    Claimed(String),
    /// The record takes no more events.
    #[error("the record is closed")]
    Closed,
    /// The record is not at the revision that the command expects.
    #[error("the record is at revision {actual}, not {expected}")]
    Stale {
        /// The command's revision.
        expected: i64,
        /// The record's.
        actual: i64,
    },
    /// The request id is stored with another request.
    #[error("the request id belongs to another request")]
    RequestIdReused,
    /// The record has as many events as one may have. It can still be closed.
    #[error("the record has too many events")]
    TooManyEvents,
    /// Others changed the record first.
    #[error("others changed the record first")]
    Contended,
    /// This data never gave that cursor.
    #[error("this data never gave that cursor")]
    UnknownCursor,
    /// The database has lost changes that a watch may have shown, as after a restore.
    #[error("the database went back in time")]
    Rewound,
    /// The database is still awaited, or being upgraded.
    #[error("the journal is not ready yet")]
    Starting,
    /// The storage is being closed.
    #[error("the journal is closing")]
    Stopping,
    /// The data has a format that this release does not use.
    #[error("it has format {found}, from {}", format_advice(*found, *used))]
    Format {
        /// The data's format.
        found: i64,
        /// This release's.
        used: i64,
    },
    /// One record, row or fact cannot be read.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// The database's own files are damaged.
    #[error("{0}; restore it from a backup, or try `boliche check --repair`")]
    Corrupt(DatabaseError),
    /// The database failed, or did not answer. A change may or may not be stored.
    #[error(transparent)]
    Database(DatabaseError),
    /// Something that [`Model::complete`](crate::Model::complete) calls has failed.
    #[error(transparent)]
    Dependency(Arc<dyn std::error::Error + Send + Sync>),
}

fn format_advice(found: i64, used: i64) -> String {
    if found > used {
        format!("a newer boliche, and this one reads format {used}; upgrade")
    } else {
        "an older boliche; start or restart `boliche serve` to upgrade it".into()
    }
}

/// What is wrong with stored data, in the words of the journal or a model, never the database's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

impl Damage {
    /// Takes a clause such as "event 7 is missing".
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// For an event with no kind, which is how one of a later release's kinds reads.
    pub fn unknown_kind() -> Self {
        Self::new("this release does not know its kind")
    }
}

/// A database's own error. Its text may name hosts, users and tables, so it is not for callers.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", message(.0))]
pub struct DatabaseError(pub(crate) Arc<sqlx::Error>);

fn message(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        _ => error.to_string(),
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        if matches!(error, sqlx::Error::ColumnDecode { .. }) {
            return Damage::new("a stored value has the wrong type").into();
        }
        // SQLite's CORRUPT, CORRUPT_INDEX and NOTADB, and PostgreSQL's two.
        let code = error.as_database_error().and_then(|error| error.code());
        let is_corruption = matches!(code.as_deref(), Some("11" | "779" | "26" | "XX001" | "XX002"));
        let error = DatabaseError(Arc::new(error));
        if is_corruption { Self::Corrupt(error) } else { Self::Database(error) }
    }
}

/// Why a command failed: the service said no, or the journal did.
#[derive(Debug)]
pub enum Failure<E> {
    /// The service's own refusal.
    Refused(E),
    /// The journal's.
    Journal(Error),
}

impl<E> From<Error> for Failure<E> {
    fn from(error: Error) -> Self {
        Self::Journal(error)
    }
}

/// A file, folder or database that cannot be used, for whoever runs the command.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot use {subject}: {cause}")]
pub struct StorageError {
    subject: String,
    cause: String,
}

impl StorageError {
    pub(crate) fn new(subject: impl Display, cause: impl Display) -> Self {
        Self { subject: subject.to_string(), cause: cause.to_string() }
    }
}

impl<E> Failure<E> {
    pub(crate) fn of_journal(&self) -> Option<&Error> {
        match self {
            Self::Journal(error) => Some(error),
            Self::Refused(_) => None,
        }
    }
}
