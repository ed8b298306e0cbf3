//! The file of keys: one a line, among any comments and blank lines, which an edit keeps.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
};

use anyhow::{Context, anyhow, ensure};
use boliche_gateway::NamedKey;
use boliche_text::Lines;

/// About 10,000 keys.
const MAX_BYTES: usize = 1 << 20;
const MAX_LINE_BYTES: usize = 4096;

/// Each line, with its key if it has one.
pub(crate) struct KeyFile(Vec<(String, Option<NamedKey>)>);

/// The file's bytes, as they are between two edits.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    file.lock_shared()?;
    contents(&file)
}

fn contents(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Edits in place, so that the file keeps its owner and mode, and a container that mounts it alone sees the change.
pub(super) fn edit(mut file: File, change: impl FnOnce(&mut KeyFile) -> anyhow::Result<()>) -> anyhow::Result<()> {
    file.lock()?;
    let before = contents(&file)?;
    let mut keys = KeyFile::parse(&before)?;
    change(&mut keys)?;
    let mut after = Vec::from_iter(keys.0.iter().flat_map(|(line, _)| line.bytes().chain([b'\n'])));
    let length = after.len();
    ensure!(length <= MAX_BYTES, "it is full, at {MAX_BYTES} bytes");
    // Should the machine stop before the file is cut to size, its end is only blank lines.
    after.resize(length.max(before.len()), b'\n');
    file.rewind()?;
    file.write_all(&after)?;
    file.set_len(length as u64)?;
    Ok(file.sync_all()?)
}

impl KeyFile {
    pub(crate) fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "it has more than {MAX_BYTES} bytes");
        let (mut input, mut lines) = (Lines::new(bytes, MAX_LINE_BYTES)?, Vec::new());
        let (mut names, mut hashes) = (HashSet::new(), HashSet::new());
        while let Some(line) = input.read()? {
            let number = lines.len() + 1;
            let line = line.ok().with_context(|| format!("line {number} is too long"))?.into_owned();
            let written = line.split('#').next().filter(|written| !written.trim().is_empty());
            let key =
                written.map(str::parse::<NamedKey>).transpose().map_err(|cause| anyhow!("line {number}: {cause}"))?;
            if let Some(key) = &key {
                ensure!(
                    names.insert(key.name().to_lowercase()),
                    "line {number}: there is already a key named {}",
                    key.name()
                );
                ensure!(hashes.insert(*key.hash()), "line {number}: an earlier key has the same hash");
            }
            lines.push((line, key));
        }
        Ok(Self(lines))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &NamedKey> {
        self.0.iter().filter_map(|(_, key)| key.as_ref())
    }

    pub(super) fn add(&mut self, key: NamedKey) -> anyhow::Result<()> {
        ensure!(self.line_of(key.name()).is_none(), "there is already a key named {}; revoke it first", key.name());
        self.0.push((key.to_string(), Some(key)));
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &str) -> anyhow::Result<()> {
        let line =
            self.line_of(name).with_context(|| format!("there is no key named {name:?}; `key list` has the names"))?;
        self.0.remove(line);
        Ok(())
    }

    fn line_of(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.0.iter().position(|(_, key)| key.as_ref().is_some_and(|key| key.name().to_lowercase() == name))
    }
}
