//! Rebuilds what is derived from the events. The events themselves are never changed.

use std::path::Path;

use super::{
    check::{Mode, check_one, locate},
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
pub async fn repair(storage: &Storage, journals: &[Journal]) -> Result<Vec<Report>, StorageError> {
    let mut reports = Vec::new();
    for (location, journal) in locate(&storage.database, journals).await? {
        let (_lock, tag) = (location.file().map(files::lock).transpose()?, storage.new_tag());
        reports.push(match (check_one(&location, journal, Mode::Repair(tag)).await, &storage.database) {
            (Err(Error::Corrupt(_)), Database::Sqlite(data)) => salvage(data, &location, journal, tag).await?,
            (report, _) => report.map_err(|error| location.error(error))?,
        });
    }
    Ok(reports)
}

/// SQLite cannot mend a damaged page, or even drop its table, so the events move to a new file.
async fn salvage(data: &Path, damaged: &Location, journal: &Journal, tag: i64) -> Result<Report, StorageError> {
    let staged = Staged::beside(&folder::file(data, journal))?;
    let fresh = Location::of_file(staged.path(), journal.name);
    let copied = damaged.with_connection(async |source| {
        let format = migrate::existing_format(source).await?;
        let copied = fresh.with_connection(async |target| {
            migrate::upgrade(target, journal, tag, |_, _| {}).await?;
            target.begin().await?;
            tables::copy(source, format, target, &tables::EVENTS).await?;
            // Whatever of these is lost, the check below makes anew. Consumers read their feeds again.
            for table in &tables::DERIVED {
                tables::copy(source, format, target, table).await.ok();
            }
            target.commit().await
        });
        copied.await
    });
    copied.await.map_err(|error| match error {
        Error::Corrupt(cause) => {
            damaged.error(format!("its events cannot be read ({cause}); restore it from a backup"))
        }
        error => damaged.error(error),
    })?;
    let rebuilt = check_one(&fresh, journal, Mode::Repair(tag)).await.map_err(|error| damaged.error(error))?;

    files::write_manifest(data, &[journal.name])?;
    let aside = folder::set_aside(data, &[journal])?.unwrap_or_default();
    staged.persist()?;
    files::remove_manifest(data)?;
    let mut report = Report { subject: damaged.to_string(), ..rebuilt };
    report.add_derived(format!("the file had damaged pages, and is kept in {}", aside.display()));
    Ok(report)
}
