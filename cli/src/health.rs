//! `boliche health`.

use std::io::{self, Write};

use anyhow::{anyhow, ensure};
use boliche_runtime::Address;
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use crate::client::TrustArgs;

/// Exit 0 if a server is serving, and 1 if not
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boliche health http://127.0.0.1:8080")]
pub(crate) struct Args {
    /// The gateway, or any one service
    #[arg(default_value = "http://127.0.0.1:8080")]
    url: Address,

    #[command(flatten)]
    trust: TrustArgs,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let mut client = HealthClient::new(args.trust.channel("", args.url)?);
    let reply = client.check(HealthCheckRequest::default()).await.map_err(|status| anyhow!("{}", status.message()))?;
    ensure!(reply.get_ref().status() == ServingStatus::Serving, "the server is not serving; its log says why");
    Ok(writeln!(io::stdout(), "SERVING")?)
}
