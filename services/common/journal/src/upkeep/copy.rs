//! Copies a stopped venue from SQLite into PostgreSQL.

use std::path::Path;

use super::{check::check_one, checker::Mode, folder, report::Report};
use crate::{
    error::{Error, StorageError},
    files,
    journal::Journal,
    sql::{FORMAT, Location, migrate, tables},
    storage::Storage,
};

/// Copies the venue in `data` into the empty database of `target`, all or nothing, and returns what a check of each
/// journal finds. Feeds keep their cursors. The files stay as they are, even in an older format.
pub async fn copy(data: &Path, target: &Storage, journals: &[Journal]) -> Result<Vec<Report>, StorageError> {
    let (mut sources, mut reports, mut held) = (Vec::new(), Vec::new(), Vec::new());
    for journal in folder::journals_in(data, journals)? {
        let (file, tag) = (folder::file(data, journal), target.new_tag());
        let (lock, original) = (files::lock(&file)?, Location::of_file(&file, journal.name));
        let upgrade = async |connection: &mut _| migrate::upgrade(connection, journal, tag, |_, _| {}).await;

        let destination = Location::new(&target.database, journal.name)?;
        let count = destination.with_connection(async |connection| {
            if migrate::format(connection).await? == 0 { Ok(0) } else { tables::count_records(connection).await }
        });
        if count.await.map_err(|error| destination.error(error))? > 0 {
            return Err(destination.error(format!("it already holds {}s; copy into an empty database", journal.name)));
        }
        destination.with_connection(upgrade).await.map_err(|error| destination.error(error))?;

        let format = original.with_connection(migrate::existing_format).await.map_err(|error| original.error(error))?;
        let snapshot = if format < FORMAT { Some(folder::snapshot(data, data, journal).await?) } else { None };
        let source = snapshot.as_ref().map_or(original.clone(), |copy| Location::of_file(copy.path(), journal.name));
        let checked = async {
            source.with_connection(upgrade).await?;
            check_one(&source, journal, Mode::Report).await
        };
        reports.push(Report { subject: original.to_string(), ..checked.await.map_err(|error| original.error(error))? });
        sources.push((source, destination));
        held.push((lock, snapshot));
    }
    copy_tables(&sources)
        .await
        .map_err(|error| StorageError::new(format!("{} for the copy", data.display()), error))?;
    Ok(reports)
}

/// All journals go in one transaction.
async fn copy_tables(journals: &[(Location, Location)]) -> Result<(), Error> {
    let Some((_, destination)) = journals.first() else { return Ok(()) };
    let copied = destination.with_connection(async |target| {
        target.begin().await?;
        for (source, _) in journals {
            target.switch_to(source.journal);
            target.lock_out_others().await?;
            // A server may have started on the database since it was found empty.
            if tables::count_records(target).await? > 0 {
                return Err(Error::Contended);
            }
            let copied = source.with_connection(async |source| {
                for table in tables::all() {
                    tables::copy(source, FORMAT, target, table).await?;
                }
                Ok(())
            });
            copied.await?;
        }
        target.commit().await
    });
    copied.await
}
