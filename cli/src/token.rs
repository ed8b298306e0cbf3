//! Where the staff token comes from, for the gateway and for its callers.

use std::{fs::File, io::Read, path::PathBuf};

use anyhow::{Context, ensure};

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
        text.as_deref().map(split).transpose()
    }
}

/// No token has a space, so `# ` begins a comment. A bare `#` may begin a token, and a comment must never pass for one.
fn split(text: &str) -> anyhow::Result<(String, Vec<String>)> {
    let is_comment = |line: &str| line == "#" || (line.starts_with('#') && line.contains(char::is_whitespace));
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let mut tokens = Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_comment(line)).map(str::to_owned));
    ensure!(
        tokens.len() < 2 || tokens.iter().all(|token| !token.starts_with('#')),
        "a line that begins with # could be a comment or a token; put a space after the #, or delete the line"
    );
    let current = if tokens.is_empty() { String::new() } else { tokens.remove(0) };
    Ok((current, tokens))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_never_becomes_a_token() {
        assert_eq!(
            split("\u{feff}# 30 Dec\r\nnew \r\n\r\n#\n# older\nold").unwrap(),
            ("new".into(), vec!["old".into()])
        );
        assert_eq!(split("#a-token-by-itself\n").unwrap().0, "#a-token-by-itself");
        assert!(split("#rotated-2026-12-30\nnew").is_err() && split("new\n#old").is_err());
    }
}
