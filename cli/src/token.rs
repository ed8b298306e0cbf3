//! Where the staff token comes from, for the gateway and for its callers.

use std::{fs::File, io::Read, path::PathBuf};

use anyhow::Context;

const MAX_FILE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub(crate) struct TokenArgs {
    /// The token that calls which change something must show: 16 characters or more. A caller may give a key here
    #[arg(long, env = "BOLICHE_STAFF_TOKEN", hide_env_values = true, allow_hyphen_values = true, value_name = "TOKEN")]
    staff_token: Option<String>,

    /// A file that holds the staff token, which keeps it out of the process list
    #[arg(long, env = "BOLICHE_STAFF_TOKEN_FILE", value_name = "FILE", conflicts_with = "staff_token")]
    staff_token_file: Option<PathBuf>,
}

impl TokenArgs {
    /// The token to show.
    pub(crate) fn read(&self) -> anyhow::Result<Option<String>> {
        Ok(self.read_with_former()?.map(|(current, _)| current))
    }

    /// The first line, and any others, which are former tokens that a gateway still accepts.
    pub(crate) fn read_with_former(&self) -> anyhow::Result<Option<(String, Vec<String>)>> {
        let mut text = self.staff_token.clone();
        if let Some(path) = &self.staff_token_file {
            File::open(path)
                .and_then(|file| file.take(MAX_FILE_BYTES).read_to_string(text.insert(String::new())))
                .with_context(|| format!("cannot read the staff token from {}", path.display()))?;
        }
        Ok(text.map(|text| {
            let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim().to_owned());
            let mut lines = lines.filter(|line| !line.is_empty());
            (lines.next().unwrap_or_default(), lines.collect())
        }))
    }
}
