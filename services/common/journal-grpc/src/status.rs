//! The one place where the journal's errors become statuses. A database's own text stays in the log.

use boliche_journal::{Error, Failure, Model, Watch};
use boliche_runtime::{ReplyStream, refusal, refusal_with, shutting_down};
use futures_util::StreamExt;
use tonic::{Code, Status};

/// What a caller is told. A service whose records have claims should word the two errors about those itself.
pub fn status<M: Model>(failure: impl Into<Failure<Status>>) -> Status {
    status_of(M::NAME, failure)
}

/// The same, for a service whose callers know its records by another `name`.
pub fn status_of(name: &str, failure: impl Into<Failure<Status>>) -> Status {
    let error = match failure.into() {
        Failure::Refused(status) => return status,
        Failure::Journal(error) => error,
    };
    let upper = name.to_uppercase();
    let unavailable = |cause| {
        let message = format!("{cause}; it is safe to retry with the same request_id");
        (Code::Unavailable, "DATABASE_UNAVAILABLE".into(), message)
    };
    let (code, reason, message): (_, String, String) = match error {
        Error::NotFound | Error::Unclaimed(_) => (
            Code::NotFound,
            format!("{upper}_NOT_FOUND"),
            format!("no {name} has that {name}_id; use the id of the reply that opened it"),
        ),
        Error::Claimed(_) => (
            Code::FailedPrecondition,
            format!("{upper}_IN_THE_WAY"),
            format!("another {name} holds what this one needs"),
        ),
        Error::Closed => (
            Code::FailedPrecondition,
            format!("{upper}_CLOSED"),
            format!("the {name} is closed; only an open one can change"),
        ),
        Error::Stale { expected, actual } => {
            let message = format!("the {name} is at revision {actual}, not {expected}; read it, then decide again");
            return refusal_with(Code::Aborted, "STALE_REVISION", message, [("revision", actual.to_string())]);
        }
        Error::RequestIdReused => (
            Code::AlreadyExists,
            "REQUEST_ID_REUSED".into(),
            "that request_id was used for a different request; give each request its own, best a UUID".into(),
        ),
        Error::TooManyEvents => (
            Code::FailedPrecondition,
            "TOO_MANY_CHANGES".into(),
            format!("the {name} has reached the limit of 50,000 changes; close it and open another"),
        ),
        Error::Contended => {
            (Code::Unavailable, "CONTENDED".into(), format!("others keep changing this {name} first; retry"))
        }
        Error::UnknownCursor => (
            Code::OutOfRange,
            "UNKNOWN_CURSOR".into(),
            "this data never gave that cursor, as happens after a restore; drop what you have, and start with none"
                .into(),
        ),
        Error::Rewound => {
            (Code::Unavailable, "DATA_RESTORED".into(), "the data went back to an earlier state; watch again".into())
        }
        Error::Damaged(damage) => (
            Code::DataLoss,
            "DATA_DAMAGED".into(),
            format!("the stored data is damaged ({damage}); `boliche check` says what can be done"),
        ),
        Error::Corrupt(_) => {
            (Code::DataLoss, "DATA_DAMAGED".into(), "the database is damaged; the server's log says what to do".into())
        }
        Error::Database(_) => unavailable("the database is unavailable"),
        Error::Starting => unavailable("the database is still awaited, or being upgraded"),
        Error::Format { .. } => unavailable("the database has a format that this server does not use"),
        Error::Stopping => return shutting_down(),
        Error::Dependency(cause) => match cause.downcast_ref::<Status>() {
            Some(status) => return status.clone(),
            None => (Code::Unavailable, "SERVICE_UNAVAILABLE".into(), "another service is unavailable; retry".into()),
        },
    };
    refusal(code, &reason, message)
}

/// The replies that a watch's states make.
pub fn replies<M: Model, T: 'static, R>(
    watch: Watch<T>,
    reply: impl Fn(T) -> Result<R, Error> + Send + 'static,
) -> ReplyStream<R> {
    watch.map(move |state| state.and_then(&reply).map_err(status::<M>)).boxed()
}
