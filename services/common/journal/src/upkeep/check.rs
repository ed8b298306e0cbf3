//! Checks a venue's journals, each in one transaction.

use super::{
    checker::{Checker, Mode},
    folder,
    report::Report,
};
use crate::{
    error::{Error, StorageError},
    journal::Journal,
    sql::{FORMAT, Location, migrate, sqlite},
    storage::{Database, Storage},
};

/// Checks one moment of each journal, and changes nothing. The venue may be running.
pub async fn check(storage: &Storage, journals: &[Journal]) -> Result<Vec<Report>, StorageError> {
    let mut reports = Vec::new();
    for (location, journal) in locate(&storage.database, journals).await? {
        let report = check_one(&location, journal, Mode::Report).await;
        reports.push(report.map_err(|error| location.error(error))?);
    }
    Ok(reports)
}

/// The journals that a database has, at least one.
pub(super) async fn locate<'j>(
    database: &Database,
    journals: &'j [Journal],
) -> Result<Vec<(Location, &'j Journal)>, StorageError> {
    let candidates = match database {
        Database::Sqlite(data) => folder::journals_in(data, journals)?,
        Database::Postgres(_) => journals.iter().collect(),
    };
    let mut found = Vec::new();
    for journal in candidates {
        let location = Location::new(database, journal.name)?;
        if !location.is_shared()
            || location.with_connection(migrate::format).await.map_err(|error| location.error(error))? > 0
        {
            found.push((location, journal));
        }
    }
    if found.is_empty() {
        return Err(StorageError::new("the PostgreSQL database", "it holds no venue's data; check its URL"));
    }
    Ok(found)
}

pub(super) async fn check_one(location: &Location, journal: &Journal, mode: Mode) -> Result<Report, Error> {
    let mut report = Report::new(location, journal.name);
    let checked = location.with_connection(async |connection| {
        match mode {
            Mode::Report => connection.begin_snapshot().await?,
            Mode::Repair { .. } => {
                connection.begin().await?;
                connection.lock_out_others().await?;
            }
        }
        let format = migrate::existing_format(connection).await?;
        if !location.is_shared() {
            sqlite::verify_indexes(connection).await?;
        } else if format == FORMAT {
            migrate::require_current(connection).await?;
        }
        Checker { connection, journal, format, mode, report: &mut report }.run().await?;
        connection.commit().await
    });
    checked.await.map(|()| report)
}
