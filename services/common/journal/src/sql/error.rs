//! What goes wrong with a database, for whoever starts a server and for whoever calls one.

use std::fmt::Display;

use boliche_runtime::refusal;
use tonic::{Code, Status};

use crate::damaged;

/// A database that cannot be opened, backed up or copied.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {place}: {cause}")]
pub struct Error {
    place: String,
    cause: String,
}

impl Error {
    pub(super) fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }

    pub(super) fn sql(place: impl Display, error: &sqlx::Error) -> Self {
        let advice = if is_corruption(error) { "; restore it from a backup" } else { "" };
        Self::new(place, format!("{}{advice}", cause(error)))
    }
}

pub(super) fn status(error: sqlx::Error) -> Status {
    if is_corruption(&error) {
        return damaged(cause(&error));
    }
    let message =
        format!("the database is unavailable ({}); it is safe to retry with the same request_id", cause(&error));
    refusal(Code::Unavailable, "DATABASE_UNAVAILABLE", message)
}

fn cause(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

/// SQLite's CORRUPT and NOTADB, PostgreSQL's two, and a value of the wrong type.
fn is_corruption(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some("11" | "779" | "26" | "XX001" | "XX002"))
        || matches!(error, sqlx::Error::ColumnDecode { .. })
}
