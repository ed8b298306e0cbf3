//! Backs up the SQLite files of a venue, which may be running.

use std::path::Path;

use super::{check::check_one, checker::Mode, folder, report::Report};
use crate::{error::StorageError, files, journal::Journal, sql::Location, storage::Storage};

/// Writes one moment of each journal to the folder `to`, and returns what a check of each copy finds.
pub async fn backup(storage: &Storage, to: &Path, journals: &[Journal]) -> Result<Vec<Report>, StorageError> {
    let data = folder::of(storage, "back it up with pg_dump")?;
    let journals = folder::journals_in(data, journals)?;
    files::create_folder(to)?;
    if let Some(taken) = journals.iter().find_map(|journal| files::family(&folder::file(to, journal)).next()) {
        return Err(StorageError::new(taken.display(), "it already exists; back up into a new folder"));
    }
    files::write_manifest(to, &Vec::from_iter(journals.iter().map(|journal| journal.name)))?;

    // Consumers go before their sources, so that no copy has read more of a feed than that feed's copy holds.
    let mut copies = Vec::new();
    for journal in journals.into_iter().rev() {
        copies.push((journal, folder::snapshot(data, to, journal).await?));
    }
    let mut reports = Vec::new();
    for (journal, copy) in copies.into_iter().rev() {
        let report = check_one(&Location::of_file(copy.path(), journal.name), journal, Mode::Report).await;
        let report = report.map_err(|error| StorageError::new(folder::file(data, journal).display(), error))?;
        copy.persist()?;
        reports.push(Report { subject: folder::file(to, journal).display().to_string(), ..report });
    }
    Ok(reports)
}
