//! `boliche serve`: the one place where the services are wired together.

mod args;
mod command;
mod secrets;
mod signals;

use std::{
    env,
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    thread,
};

use anyhow::Context;
use boliche_gateway::{Settings, Upstream};
use boliche_journal::Storage;
use boliche_runtime::{Address, Channel, Server, telemetry::Telemetry};
use clap::{ArgMatches, FromArgMatches};
use tokio::net::TcpListener;

pub(crate) use self::command::Args;
use self::{
    args::{GatewayArgs, LogFormat, ServerArgs},
    secrets::Secrets,
};
use crate::{
    client::TrustArgs,
    services::{self, Channels, Service, Wiring},
    storage::StorageArgs,
    zone::ZoneArgs,
};

const TRY_SCORING: &str = r#"-d '{"rolls":[1,9,2,8,10,0,7,4]}' ADDRESS boliche.scoring.v1.ScoringService/ScoreFrames"#;
const TRY_DESCRIBE: &str = "ADDRESS describe";

/// One part of a venue shares its machine with the others. With a thread on every core, each part would spend its time
/// waking threads and waiting for the locks of those that have no core, so it takes half.
pub(crate) fn threads(Args(matches): &Args) -> Option<usize> {
    let is_left_to_us = matches.subcommand().is_some() && env::var_os("TOKIO_WORKER_THREADS").is_none();
    Some(thread::available_parallelism().ok().filter(|_| is_left_to_us)?.get().div_ceil(2))
}

pub(crate) async fn run(Args(matches): Args) -> anyhow::Result<()> {
    match matches.subcommand() {
        None => whole_venue(&matches).await,
        Some((name, flags)) => match services::ALL.iter().find(|service| service.name == name) {
            Some(service) => one_service(service, flags).await,
            None => gateway_alone(flags).await,
        },
    }
}

async fn whole_venue(flags: &ArgMatches) -> anyhow::Result<()> {
    let ((settings, secrets), storage) = (settings(flags)?, StorageArgs::from_arg_matches(flags)?.storage());
    let build = async {
        let mut channels = Channels::default();
        for service in &services::ALL {
            let app = (service.start)(Wiring { flags, channels: &channels, storage: Some(&storage) }).await?;
            channels.add(service, Channel::local(service.api(), app));
        }
        Ok(gateway(&channels, settings))
    };
    serve("boliche", flags, Some(&storage), Some(secrets), TRY_SCORING, build).await
}

async fn one_service(service: &Service, flags: &ArgMatches) -> anyhow::Result<()> {
    let storage = service.journal.map(|_| StorageArgs::from_arg_matches(flags)).transpose()?.map(StorageArgs::storage);
    let build = async {
        let given = service.may_call.iter().filter(|callee| flags.contains_id(callee.name));
        let channels = remote(service.calls.iter().chain(given), flags)?;
        Ok(Server::new((service.start)(Wiring { flags, channels: &channels, storage: storage.as_ref() }).await?))
    };
    let call_to_try = if service.name == services::SCORING.name { TRY_SCORING } else { TRY_DESCRIBE };
    serve(&format!("boliche-{}", service.name), flags, storage.as_ref(), None, call_to_try, build).await
}

async fn gateway_alone(flags: &ArgMatches) -> anyhow::Result<()> {
    let (settings, secrets) = settings(flags)?;
    let callees = services::ALL.iter().filter(|service| !service.optional || flags.contains_id(service.name));
    let build = async { Ok(gateway(&remote(callees, flags)?, settings)) };
    serve("boliche-gateway", flags, None, Some(secrets), TRY_SCORING, build).await
}

fn settings(flags: &ArgMatches) -> anyhow::Result<(Settings, Secrets)> {
    let (listen, zone) = (ServerArgs::from_arg_matches(flags)?.listen, ZoneArgs::from_arg_matches(flags)?.zone());
    GatewayArgs::from_arg_matches(flags)?.settings(listen, zone)
}

fn gateway(channels: &Channels, settings: Settings) -> Server {
    let upstream = |service: &Service| Some(Upstream { apis: service.apis, channel: channels.if_any(service)? });
    boliche_gateway::server(services::ALL.iter().filter_map(upstream).collect(), settings)
}

/// The ways to some services, at the addresses that the flags give.
fn remote<'a>(callees: impl IntoIterator<Item = &'a Service>, flags: &ArgMatches) -> anyhow::Result<Channels> {
    let mut channels = Channels::default();
    for service in callees {
        let address = flags.get_one::<Address>(service.name).cloned().unwrap_or_default();
        channels.add(service, TrustArgs::from_arg_matches(flags)?.channel(service.api(), address)?);
    }
    Ok(channels)
}

async fn serve(
    name: &str,
    flags: &ArgMatches,
    storage: Option<&Storage>,
    secrets: Option<Secrets>,
    call_to_try: &str,
    build: impl Future<Output = anyhow::Result<Server>>,
) -> anyhow::Result<()> {
    let (ServerArgs { listen, log_format }, signal) = (ServerArgs::from_arg_matches(flags)?, signals::stop()?);
    let hang_ups = signals::hang_ups()?;
    let _telemetry = Telemetry::start(name, log_format == LogFormat::Json)?;
    if let Some(secrets) = secrets {
        // On a thread of its own, since a file's lock or its mount may keep it waiting.
        thread::Builder::new().name("secrets".into()).spawn(move || secrets.follow(&hang_ups))?;
    }
    // The usual soft limit of 1,024 files is below the server's own bound on connections.
    rlimit::increase_nofile_limit(16_384).ok();
    let listener = TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
    let served = async {
        let (server, mut outcome) = (build.await?, Ok(()));
        let address = listener.local_addr()?;
        if log_format == LogFormat::Json {
            // Whatever collects the logs sees standard error, and cannot parse the announcement.
            tracing::info!(name, version = env!("CARGO_PKG_VERSION"), %address, "{name} has started");
        }
        announce(name, address, server.is_tls(), call_to_try).ok();
        let stop = async {
            tokio::select! {
                () = signal => {}
                Some(error) = async { Some(storage?.failed().await) } => outcome = Err(error.into()),
            }
        };
        server.run(listener, Box::pin(stop)).await;
        outcome
    };
    let outcome: anyhow::Result<()> = served.await;
    if let Some(storage) = storage {
        storage.close().await;
    }
    outcome.inspect(|()| tracing::info!("{name} has stopped"))
}

fn announce(name: &str, mut address: SocketAddr, tls: bool, call: &str) -> io::Result<()> {
    let (scheme, flag) = if tls { ("https", "-cacert YOUR_CA.pem ") } else { ("http", "-plaintext ") };
    let everywhere = if address.ip().is_unspecified() { " and on every other interface" } else { "" };
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let call = call.replace("ADDRESS", &address.to_string());
    writeln!(io::stdout(), "{name} is serving at {scheme}://{address}{everywhere}\nTry: grpcurl {flag}{call}")
}
