//! `boliche sensor`: one task puts each line on disk, and another delivers what is there.

mod clock;
mod delivery;
mod intake;
mod line;
mod report;
mod spool;

use std::path::PathBuf;

use anyhow::ensure;
use boliche_proto::lane::v1::sensor_service_server::SERVICE_NAME as SENSOR;
use boliche_runtime::Address;
use tokio::sync::watch;

use self::{clock::Clock, delivery::Delivery, report::say, spool::Spool};
use crate::{
    client::{Credentials, TrustArgs},
    token::TokenArgs,
};

/// Send a lane's balls from a pinsetter or a camera to the venue
///
/// It reads a ball a line from standard input: a count (7), a mark (X, /, -, F, S8), or the pins standing (7-10, [5]).
/// Each is written to disk, and then goes once and in order to the party that bowled it, through outages and restarts.
/// Give a sensor's key as the token.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pinsetter | boliche sensor --lane 7 --gateway http://venue:8080 --staff-token-file key"
)]
pub(crate) struct Args {
    /// The lane that the balls are bowled on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    lane: u16,

    /// The venue
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080")]
    gateway: Address,

    /// The folder that keeps the balls until they are delivered. Lanes may share one
    #[arg(long, env = "BOLICHE_SPOOL", value_name = "DIR", default_value = "boliche-spool")]
    spool: PathBuf,

    /// Only list the balls that could not be placed, and those that are waiting. The sensor may be running
    #[arg(long)]
    report: bool,

    #[command(flatten)]
    token: TokenArgs,

    #[command(flatten)]
    trust: TrustArgs,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let file = args.spool.join(format!("lane-{}.sqlite", args.lane));
    if args.report {
        return report::print(&file).await;
    }
    let connect = || Ok((args.trust.channel(SENSOR, args.gateway.clone())?, Credentials::new(args.token.read()?)?));
    let clock = Clock::start();
    let spool = Spool::open(&file, &clock.boot).await?;
    let (has_ended, news) = watch::channel(false);
    let delivery = Delivery::new(&connect, args.lane.into(), &spool, &clock)?;
    let outcome = tokio::try_join!(intake::run(&spool, &clock, &has_ended), delivery.run(news));
    spool.close().await;
    let (unread, tally) = outcome?;
    let unplaced = unread + tally.unplaced;
    say(format_args!("recorded: {}", tally.recorded));
    ensure!(unplaced == 0, "not placed: {unplaced}; the same command with --report lists them");
    Ok(())
}
