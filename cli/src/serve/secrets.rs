//! Keeps a running gateway's keys, token and certificate as their files have them. A file that cannot be used changes
//! nothing.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use boliche_gateway::Keys;
use boliche_runtime::TlsIdentity;

use crate::{
    key::file::{self, KeyFile},
    token::TokenArgs,
};

/// Looking works on every kind of mount, where notifications do not.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Secrets {
    pub(super) keys: Arc<Keys>,
    pub(super) tls: Option<TlsIdentity>,
    token: TokenArgs,
    key_file: Option<PathBuf>,
    /// What the last look at the key file gave, so that each change is acted on and logged once.
    seen: Option<Result<Vec<u8>, String>>,
}

impl Secrets {
    /// A key file that is not there yet holds no keys.
    pub(super) fn read(token: TokenArgs, key_file: Option<PathBuf>, tls: Option<TlsIdentity>) -> anyhow::Result<Self> {
        let mut secrets = Self { keys: Keys::new(tls.is_some()).into(), tls, token, key_file, seen: None };
        secrets.read_token()?;
        if let Some(path) = &secrets.key_file {
            ensure!(!secrets.keys.is_open(), "--keys needs a staff token, since without one everyone is staff");
            match file::read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => secrets.seen = Some(Err(error.to_string())),
                _ => drop(secrets.read_keys()?),
            }
        }
        Ok(secrets)
    }

    /// Blocks until the sender of `hang_ups` is gone, and reads everything again for each of them.
    pub(super) fn follow(mut self, hang_ups: &mpsc::Receiver<()>) {
        if let (Some(path), Some(Err(_))) = (&self.key_file, &self.seen) {
            tracing::info!("there are no named keys until `boliche key add` makes {}", path.display());
        }
        loop {
            match hang_ups.recv_timeout(LOOK_EVERY) {
                Ok(()) => self.read_again(),
                Err(mpsc::RecvTimeoutError::Timeout) => self.look_at_keys(),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn read_again(&mut self) {
        match self.read_token() {
            Ok(Some(former)) => tracing::info!(former, "the token has been read"),
            Ok(None) => {}
            Err(error) => tracing::error!("{error:#}; the token stays as it was"),
        }
        match self.tls.as_ref().map(TlsIdentity::renew) {
            Some(Ok(())) => tracing::info!("the certificate has been read"),
            None => {}
            Some(Err(error)) => tracing::error!("{error}; the certificate stays as it was"),
        }
        self.seen = None;
        self.look_at_keys();
    }

    fn look_at_keys(&mut self) {
        match self.read_keys() {
            Ok(Some(count)) => tracing::info!(count, "the named keys have been read"),
            Ok(None) => {}
            Err(error) => tracing::error!("{error:#}; the keys stay as they were"),
        }
    }

    /// How many former tokens there are, if there is a token.
    fn read_token(&self) -> anyhow::Result<Option<usize>> {
        let Some((current, former)) = self.token.read_with_former()? else { return Ok(None) };
        // Checked here, since clap would repeat a bad token in its complaint.
        let parse = |token: &String| token.parse().map_err(|cause: String| anyhow!(cause));
        self.keys.set_tokens(parse(&current)?, former.iter().map(parse).collect::<Result<_, _>>()?);
        Ok(Some(former.len()))
    }

    /// How many there are, if the file has changed.
    fn read_keys(&mut self) -> anyhow::Result<Option<usize>> {
        let Some(path) = &self.key_file else { return Ok(None) };
        let read = file::read(path).map_err(|error| error.to_string());
        if self.seen.as_ref() == Some(&read) {
            return Ok(None);
        }
        let parsed = match self.seen.insert(read) {
            Ok(bytes) => KeyFile::parse(bytes),
            Err(cause) => Err(anyhow!("{cause}")),
        };
        let keys = Vec::from_iter(
            parsed.with_context(|| format!("cannot use the keys in {}", path.display()))?.keys().cloned(),
        );
        let count = keys.len();
        self.keys.set_named(keys);
        Ok(Some(count))
    }
}
