//! A file of named keys, kept by the command.

use tempfile::TempDir;

use super::{Ran, run};

pub(crate) struct KeyFile {
    pub(crate) path: String,
    _folder: TempDir,
}

impl KeyFile {
    /// It is made with its first key.
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("keys").to_str().unwrap().to_owned(), _folder: folder }
    }

    /// Runs `boliche key` with these words.
    pub(crate) fn run(&self, words: &str) -> Ran {
        run(&Vec::from_iter(["key"].into_iter().chain(words.split(' ')).chain(["--keys", &self.path])))
    }

    /// Takes such words as `lane-1 --role sensor --lanes 1`, and gives the secret.
    pub(crate) fn add(&self, words: &str) -> String {
        let added = self.run(&format!("add {words}"));
        assert_eq!((added.code, added.stdout.lines().count()), (Some(0), 1), "{added:?}");
        added.stdout.trim().to_owned()
    }
}
