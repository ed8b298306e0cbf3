//! How commands reach a server.

use std::path::PathBuf;

use boliche_runtime::{Address, Channel, TlsTrust};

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
