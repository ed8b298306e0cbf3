//! A folder of SQLite journals: its files' names, locks and rights, and the mix-ups that SQLite would not notice.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::error::StorageError;

/// Names the files that a backup or a restore is to have. It is written first, so one that is cut short shows it.
pub(crate) const MANIFEST: &str = "boliche-files.txt";

/// What SQLite keeps beside a file, and applies to whichever file has that name.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];

pub(crate) fn name(journal: &str) -> String {
    format!("{journal}s.sqlite")
}

/// Blames a path.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> StorageError {
    move |error| StorageError::new(path.display(), error)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn companion(file: &Path, suffix: &str) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The file, and then whichever of its companions are there.
pub(crate) fn family(file: &Path) -> impl Iterator<Item = PathBuf> {
    [""].into_iter().chain(COMPANIONS).map(|suffix| companion(file, suffix)).filter(|path| path.exists())
}

/// A new folder is for its owner alone.
pub(crate) fn create_folder(folder: &Path) -> Result<(), StorageError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(at(folder))
}

/// Takes all rights from other users, if everyone has some. Rights given to a group alone were someone's choice.
pub(crate) fn make_private(file: &Path) {
    #[cfg(unix)]
    for path in family(file) {
        use std::os::unix::fs::PermissionsExt;

        if path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o007 != 0)
            && let Err(error) = fs::set_permissions(&path, fs::Permissions::from_mode(0o600))
        {
            tracing::warn!(%error, "{} stays open to all users", path.display());
        }
    }
}

/// So that a server can still open what root has restored or repaired for it. For anyone else this fails, and need not work.
fn give_to_folders_owner(file: &Path) {
    #[cfg(unix)]
    if let Ok(folder) = folder_of(file).metadata() {
        use std::os::unix::fs::{MetadataExt, lchown};

        lchown(file, Some(folder.uid()), None).ok();
    }
}

/// Keeps other processes from writing to a file, since this one will trust its memory, or replace it.
pub(crate) fn lock(file: &Path) -> Result<File, StorageError> {
    create_folder(folder_of(file))?;
    let path = file.with_extension("lock");
    let lock = File::create(&path).map_err(at(file))?;
    make_private(&path);
    give_to_folders_owner(&path);
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            Err(StorageError::new(file.display(), "another boliche is using it; stop that one first"))
        }
        Err(TryLockError::Error(error)) => Err(at(file)(error)),
    }
}

/// Refuses a file that SQLite would open as an empty or a mixed database. It must not be open in this process, since
/// closing it here would drop SQLite's locks.
pub(crate) fn inspect(file: &Path) -> Result<(), StorageError> {
    read_manifest(folder_of(file))?;
    let has_wal = companion(file, "-wal").metadata().is_ok_and(|wal| wal.len() > 0);
    let mut header = Vec::new();
    let cause = match File::open(file).and_then(|file| file.take(19).read_to_end(&mut header)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(at(file)(error)),
        Err(_) if has_wal => "it is gone, but its -wal file is still there",
        Ok(0) => "it is empty, so its data is lost",
        // That byte is 2 in a file that a server has used, and 1 in a backup.
        Ok(_) if has_wal && header.get(18) != Some(&2) => "the -wal file beside it belongs to a file that it replaced",
        _ => return Ok(()),
    };
    Err(StorageError::new(file.display(), format!("{cause}; restore it from a backup, with `boliche restore`")))
}

/// The files that a folder's manifest names, if it has one. They must all be there.
pub(crate) fn read_manifest(folder: &Path) -> Result<Option<Vec<String>>, StorageError> {
    let path = folder.join(MANIFEST);
    if !path.exists() {
        return Ok(None);
    }
    let names: Vec<_> = fs::read_to_string(&path).map_err(at(&path))?.lines().map(str::to_owned).collect();
    match names.iter().find(|name| !folder.join(name).is_file()) {
        Some(name) => {
            let cause =
                format!("{MANIFEST} names {name:?}, which is missing: a backup or a restore was cut short here");
            Err(StorageError::new(folder.display(), format!("{cause}; restore a whole backup")))
        }
        None => Ok(Some(names)),
    }
}

pub(crate) fn remove_manifest(folder: &Path) -> Result<(), StorageError> {
    fs::remove_file(folder.join(MANIFEST)).map_err(at(folder))
}

pub(crate) fn write_manifest(folder: &Path, journals: &[&str]) -> Result<(), StorageError> {
    let staged = Staged::beside(&folder.join(MANIFEST))?;
    let text: String = journals.iter().map(|journal| name(journal) + "\n").collect();
    fs::write(staged.path(), text).map_err(at(folder))?;
    staged.persist()
}

/// Not every system can flush a folder.
pub(crate) fn flush_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// A private file in the making. It gets its name when it is whole, and is deleted if it never is.
pub(crate) struct Staged {
    partial: TempPath,
    target: PathBuf,
}

impl Staged {
    pub(crate) fn beside(target: &Path) -> Result<Self, StorageError> {
        let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(folder_of(target)).map_err(at(target))?;
        Ok(Self { partial: partial.into_temp_path(), target: target.to_owned() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.partial
    }

    pub(crate) fn persist(self) -> Result<(), StorageError> {
        let Self { partial, target } = self;
        File::options().write(true).open(&partial).and_then(|file| file.sync_all()).map_err(at(&target))?;
        give_to_folders_owner(&partial);
        partial.persist(&target).map_err(|error| at(&target)(error.error))?;
        flush_folder(folder_of(&target));
        Ok(())
    }
}
