//! Puts the report in its file: all of it or none.

use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
};

use anyhow::ensure;

use super::shown;

/// Refuses an output that is one of the inputs, under whatever name.
pub(super) fn check_apart(output: &Path, inputs: [&Path; 2]) -> anyhow::Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "the output {} is also an input; give --output another file", shown(output));
    Ok(())
}

/// Writes beside the file and renames over it. A link is followed, and the permissions are the old file's, or else
/// those of any new file.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/null, is written to and never replaced.
        return fs::write(path, text);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut file = tempfile::Builder::new()
        .prefix(".estatistica")
        .make_in(path.parent().unwrap_or(&path), |path| OpenOptions::new().write(true).create_new(true).open(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
