//! The settings of every server, and of the gateway. Each is a flag and a variable.

use std::{
    io,
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use boliche_gateway::{Origin, Settings};
use boliche_runtime::TlsIdentity;
use clap::builder::BoolishValueParser;
use jiff::tz::TimeZone;

use super::secrets::Secrets;
use crate::token::TokenArgs;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ServerArgs {
    /// The address and port to listen on; port 0 takes a free one
    #[arg(long, env = "BOLICHE_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDR", value_parser = resolve)]
    pub(super) listen: SocketAddr,

    /// How logs are written to standard error; RUST_LOG chooses which
    #[arg(long, env = "BOLICHE_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    pub(super) log_format: LogFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub(super) struct GatewayArgs {
    /// Have simulated parties play on some lanes; their games stay out of the records
    #[arg(long, env = "BOLICHE_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,

    #[command(flatten)]
    token: TokenArgs,

    /// The file of named keys that `boliche key` keeps; a change to it takes hold within seconds
    #[arg(long, env = "BOLICHE_KEYS", value_name = "FILE")]
    keys: Option<PathBuf>,

    /// Listen beyond loopback with no staff token, so that anyone who can connect can change anything
    #[arg(long, env = "BOLICHE_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,

    /// A name by which browsers may reach a venue that has no staff token; addresses and localhost always pass
    #[arg(long, env = "BOLICHE_ALLOW_HOST", value_delimiter = ',', value_name = "NAME")]
    allow_host: Vec<String>,

    /// Another site whose pages may call the API, such as https://club.example
    #[arg(long, env = "BOLICHE_ALLOW_ORIGIN", value_delimiter = ',', value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    /// Accept only TLS, with the certificate chain in this PEM file
    #[arg(long, env = "BOLICHE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    /// The PEM file with that certificate's private key
    #[arg(long, env = "BOLICHE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
}

fn resolve(text: &str) -> io::Result<SocketAddr> {
    let first = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| io::Error::other("expected an address and a port, such as 127.0.0.1:8080"))
}

impl GatewayArgs {
    pub(super) fn settings(self, listen: SocketAddr, time_zone: TimeZone) -> anyhow::Result<(Settings, Secrets)> {
        let tls = self.tls_cert.zip(self.tls_key).map(|(cert, key)| TlsIdentity::from_files(&cert, &key));
        let secrets = Secrets::read(self.token, self.keys, tls.transpose()?)?;
        ensure!(
            listen.ip().is_loopback() || !secrets.keys.is_open() || self.open,
            "on {listen} anyone who can connect could change the scores; give --staff-token, or --open to allow that"
        );
        let settings = Settings {
            keys: secrets.keys.clone(),
            allowed_origins: self.allow_origin,
            allowed_hosts: self.allow_host.iter().map(|name| host_name(name)).collect::<Result<_, _>>()?,
            time_zone,
            tls: secrets.tls.clone(),
            demo: self.demo,
        };
        Ok((settings, secrets))
    }
}

fn host_name(text: &str) -> anyhow::Result<String> {
    let name = Some(text.trim()).filter(|name| !name.contains([':', '/', '*']));
    name.map(str::to_owned).with_context(|| format!("--allow-host takes a bare name such as desk.lan, not {text:?}"))
}
