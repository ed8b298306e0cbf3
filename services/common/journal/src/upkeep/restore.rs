//! Puts a backup in the place of a stopped venue's data.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use super::{check::check_one, checker::Mode, folder, report::Report};
use crate::{
    error::StorageError,
    files::{self, Staged},
    journal::Journal,
    sql::Location,
    storage::Storage,
};

/// A backup that has been copied and checked, and is ready to take the data's place. Dropping it changes nothing.
pub struct Restore<'a> {
    /// What the check found. Faults in what is derived are mended in the copy.
    pub reports: Vec<Report>,
    data: &'a Path,
    journals: &'a [Journal],
    copies: Vec<(&'static str, Staged)>,
    _locks: Vec<File>,
}

/// Checks that the backup in the folder `from` is whole, and gets it ready to replace the data of `storage`.
pub async fn restore<'a>(
    from: &Path,
    storage: &'a Storage,
    journals: &'a [Journal],
    accept_damage: bool,
) -> Result<Restore<'a>, StorageError> {
    let data = folder::of(storage, "use pg_restore --single-transaction")?;
    let backed_up = folder::journals_in(from, journals)?;
    check_complete(from, journals)?;
    if from.canonicalize().is_ok_and(|from| data.canonicalize().is_ok_and(|data| data == from)) {
        return Err(StorageError::new(from.display(), "it is the venue's own folder; name the backup's"));
    }
    let locks = journals.iter().map(|journal| files::lock(&folder::file(data, journal))).collect::<Result<_, _>>()?;
    let mut restore = Restore { reports: Vec::new(), data, journals, copies: Vec::new(), _locks: locks };
    let mode = Mode::Repair { tag: storage.new_tag(), accept_damage };
    for journal in backed_up {
        let (subject, copy) = (folder::file(from, journal), folder::snapshot(from, data, journal).await?);
        let report = check_one(&Location::of_file(copy.path(), journal.name), journal, mode).await;
        let report = report.map_err(|error| StorageError::new(subject.display(), error))?;
        restore.reports.push(Report { subject: subject.display().to_string(), ..report });
        restore.copies.push((journal.name, copy));
    }
    Ok(restore)
}

fn check_complete(from: &Path, journals: &[Journal]) -> Result<(), StorageError> {
    let cause = match files::read_manifest(from)? {
        Some(names) => {
            let unknown =
                names.into_iter().find(|name| journals.iter().all(|journal| files::name(journal.name) != *name));
            unknown.map(|name| format!("it has {name:?}, from a newer boliche; upgrade"))
        }
        // Backups of format 1 have no manifest, and one that was cut short lacks a file.
        None => {
            let lacks = |journal: &&Journal| journal.from_format_1.is_some() && !folder::file(from, journal).is_file();
            journals.iter().find(lacks).map(|journal| {
                let name = files::name(journal.name);
                format!("it lacks {name}; if the venue never had one, list its files there in {}", files::MANIFEST)
            })
        }
    };
    cause.map_or(Ok(()), |cause| Err(StorageError::new(from.display(), cause)))
}

impl Restore<'_> {
    /// Moves all of the present data aside, and the backup in. Returns where the former data is, if there was any.
    /// No server starts on a folder where this was cut short.
    pub fn replace_data(self) -> Result<Option<PathBuf>, StorageError> {
        files::write_manifest(self.data, &Vec::from_iter(self.copies.iter().map(|(name, _)| *name)))?;
        let aside = folder::set_aside(self.data, &Vec::from_iter(self.journals))?;
        self.copies.into_iter().try_for_each(|(_, copy)| copy.persist())?;
        files::remove_manifest(self.data).map(|()| aside)
    }
}
