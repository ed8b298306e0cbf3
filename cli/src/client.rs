//! How commands reach a server.

use std::path::PathBuf;

use anyhow::Context;
use boliche_runtime::{Address, Channel, TlsTrust};
use tonic::{Request, metadata::AsciiMetadataValue};

#[derive(clap::Args)]
pub(crate) struct TrustArgs {
    /// At an https:// URL, trust the certificates in this PEM file in place of the system's
    #[arg(long, env = "BOLICHE_CA_CERT", value_name = "FILE")]
    ca_cert: Option<PathBuf>,
}

impl TrustArgs {
    pub(crate) fn channel(&self, service: &'static str, address: Address) -> anyhow::Result<Channel> {
        let trust = self.ca_cert.as_deref().map(TlsTrust::from_file).transpose()?;
        Ok(Channel::remote(service, address, trust.unwrap_or_default()))
    }
}

/// The token or key that a command shows, if it has one.
pub(crate) struct Credentials(Option<AsciiMetadataValue>);

impl Credentials {
    pub(crate) fn new(token: Option<String>) -> anyhow::Result<Self> {
        token
            .map(|token| format!("Bearer {token}").parse())
            .transpose()
            .map(Self)
            .context("the token is not plain text")
    }

    pub(crate) fn request<M>(&self, message: M) -> Request<M> {
        let mut request = Request::new(message);
        if let Some(authorization) = &self.0 {
            request.metadata_mut().insert("authorization", authorization.clone());
        }
        request
    }
}
