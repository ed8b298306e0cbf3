//! Where the staff token comes from, for the gateway and for its callers.

use std::{fs::File, io::Read, path::PathBuf};

use anyhow::Context;

const MAX_FILE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub(crate) struct TokenArgs {
    /// The token that calls which change something must show: 16 characters or more
    #[arg(long, env = "BOLICHE_STAFF_TOKEN", hide_env_values = true, allow_hyphen_values = true, value_name = "TOKEN")]
    staff_token: Option<String>,

    /// A file that holds the staff token, which keeps it out of the process list
    #[arg(long, env = "BOLICHE_STAFF_TOKEN_FILE", value_name = "FILE", conflicts_with = "staff_token")]
    staff_token_file: Option<PathBuf>,
}

impl TokenArgs {
    pub(crate) fn read(self) -> anyhow::Result<Option<String>> {
        let Some(path) = self.staff_token_file else { return Ok(self.staff_token) };
        let mut text = String::new();
        File::open(&path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_string(&mut text))
            .with_context(|| format!("cannot read the staff token from {}", path.display()))?;
        Ok(Some(text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}
