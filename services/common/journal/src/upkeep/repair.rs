//! Rebuilds what is derived from the events. The events themselves are never changed.

use std::path::Path;

use super::{
    check::{check_one, locate},
    checker::Mode,
    folder,
    report::Report,
};
use crate::{
    error::{Error, StorageError},
    files::{self, Staged},
    journal::Journal,
    sql::{Location, migrate, tables},
    storage::{Database, Storage},
};

/// Checks each journal, and mends what a replay can, all or nothing. A venue on SQLite must be stopped.
/// `accept_damage` marks the records that are damaged now as known.
pub async fn repair(storage: &Storage, journals: &[Journal], accept_damage: bool) -> Result<Vec<Report>, StorageError> {
    let mut reports = Vec::new();
    for (location, journal) in locate(&storage.database, journals).await? {
        let (_lock, tag) = (location.file().map(files::lock).transpose()?, storage.new_tag());
        let mode = Mode::Repair { tag, accept_damage };
        reports.push(match (check_one(&location, journal, mode).await, &storage.database) {
            (Err(Error::Corrupt(_) | Error::Damaged(_)), Database::Sqlite(data)) => {
                salvage(data, &location, journal, mode).await?
            }
            (report, _) => report.map_err(|error| location.error(error))?,
        });
    }
    Ok(reports)
}

/// SQLite cannot mend a damaged page or value, or even drop its table, so the events move to a new file.
async fn salvage(data: &Path, damaged: &Location, journal: &Journal, mode: Mode) -> Result<Report, StorageError> {
    let staged = Staged::beside(&folder::file(data, journal))?;
    let fresh = Location::of_file(staged.path(), journal.name);
    let accepts = matches!(mode, Mode::Repair { accept_damage: true, .. });
    let copied = damaged.with_connection(async |source| {
        let format = migrate::existing_format(source).await?;
        let copied = fresh.with_connection(async |target| {
            migrate::create(target).await?;
            target.begin().await?;
            let unreadable = match tables::copy(source, format, target, &tables::EVENTS).await {
                Err(Error::Corrupt(_)) if accepts => tables::copy_readable_events(source, format, target).await?,
                copied => copied.map(|()| 0)?,
            };
            // Whatever of these is lost, the check below makes anew. Consumers read their feeds again.
            for table in &tables::DERIVED {
                tables::copy(source, format, target, table).await.ok();
            }
            target.commit().await.map(|()| unreadable)
        });
        copied.await
    });
    let unreadable = copied.await.map_err(|error| match error {
        Error::Corrupt(cause) => {
            let or_else = if accepts { "" } else { ", or keep the rest by adding --accept-damage" };
            damaged.error(format!("some of its events cannot be read ({cause}); restore it from a backup{or_else}"))
        }
        error => damaged.error(error),
    })?;
    let rebuilt = check_one(&fresh, journal, mode).await.map_err(|error| damaged.error(error))?;

    files::write_manifest(data, &[journal.name])?;
    let aside = folder::set_aside(data, &[journal])?.unwrap_or_default();
    staged.persist()?;
    files::remove_manifest(data)?;
    let mut report = Report { subject: damaged.to_string(), ..rebuilt };
    if unreadable > 0 {
        report.add(format!("{}s whose events could not be read: {unreadable}", journal.name));
    }
    report.derived += 1;
    report.add(format!("the file was damaged, and is kept in {} (rebuilt)", aside.display()));
    Ok(report)
}
