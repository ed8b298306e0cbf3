//! Steps that the commands on a folder of SQLite files share.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    error::StorageError,
    files::{self, Staged},
    journal::Journal,
    sql::{Location, migrate, sqlite},
    storage::{Database, Storage},
};

/// The folder of a venue that is on SQLite. `advice` is for one that is not.
pub(super) fn of<'s>(storage: &'s Storage, advice: &str) -> Result<&'s Path, StorageError> {
    match &storage.database {
        Database::Sqlite(data) => Ok(data),
        Database::Postgres(_) => {
            Err(StorageError::new("SQLite files", format!("this venue is on PostgreSQL; {advice}")))
        }
    }
}

pub(super) fn file(folder: &Path, journal: &Journal) -> PathBuf {
    folder.join(files::name(journal.name))
}

/// The journals that have a file in a folder, at least one, each fit to be opened.
pub(super) fn journals_in<'j>(folder: &Path, journals: &'j [Journal]) -> Result<Vec<&'j Journal>, StorageError> {
    journals.iter().try_for_each(|journal| files::inspect(&file(folder, journal)))?;
    let found: Vec<_> = journals.iter().filter(|journal| file(folder, journal).is_file()).collect();
    if found.is_empty() {
        return Err(StorageError::new(folder.display(), "it holds no venue's data; check the folder's name"));
    }
    Ok(found)
}

/// One moment of the journal in the folder `from`, which is to become its file in the folder `to`.
pub(super) async fn snapshot(from: &Path, to: &Path, journal: &Journal) -> Result<Staged, StorageError> {
    let (source, staged) = (Location::of_file(&file(from, journal), journal.name), Staged::beside(&file(to, journal))?);
    let path = staged.path().to_str().ok_or_else(|| StorageError::new(to.display(), "the path is not UTF-8"))?;
    let copied = source.with_connection(async |connection| {
        migrate::existing_format(connection).await?;
        sqlite::snapshot(connection, path).await
    });
    copied.await.map_err(|error| source.error(error))?;
    Ok(staged)
}

/// Moves journals, with all that SQLite keeps beside them, into a new folder within `folder`. Returns it, if there were any.
pub(super) fn set_aside(folder: &Path, journals: &[&Journal]) -> Result<Option<PathBuf>, StorageError> {
    let paths: Vec<_> =
        journals.iter().flat_map(|journal| Vec::from_iter(files::family(&file(folder, journal)))).collect();
    let free = (1..u32::MAX).map(|number| folder.join(format!("replaced-{number}"))).find(|aside| !aside.exists());
    let Some(aside) = free.filter(|_| !paths.is_empty()) else { return Ok(None) };
    files::create_folder(&aside)?;
    for path in paths {
        fs::rename(&path, aside.join(path.file_name().unwrap_or_default())).map_err(files::at(&path))?;
    }
    files::flush_folder(&aside);
    files::flush_folder(folder);
    Ok(Some(aside))
}
