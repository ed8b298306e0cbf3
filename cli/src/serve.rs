//! `boliche serve`: the one place where the services are wired together.

mod args;

use std::{
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
};

use anyhow::Context;
use boliche_gateway::Upstream;
use boliche_proto::{
    boardgame::v1::board_game_service_server::SERVICE_NAME as BOARD_GAME,
    lane::v1::{feed_service_server::SERVICE_NAME as FEED, lane_session_service_server::SERVICE_NAME as LANE_SESSION},
    scoring::v1::scoring_service_server::SERVICE_NAME as SCORING,
};
use boliche_runtime::{Channel, Server, telemetry::Telemetry};
use tokio::net::TcpListener;

pub(crate) use self::args::Args;
use self::args::{LogFormat, Part, ServerArgs};

const TRY_SCORING: &str = r#"-d '{"rolls":[1,9,2,8,10,0,7,4]}' ADDRESS boliche.scoring.v1.ScoringService/ScoreFrames"#;
const TRY_DESCRIBE: &str = "ADDRESS describe";

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    match args.part {
        None => {
            let (database, settings) = (args.storage.database(), args.gateway.settings(args.server.listen)?);
            let build = async {
                let scoring = Channel::local(SCORING, boliche_scoring::app());
                let lanes = boliche_lane_session::app(&database, scoring.clone(), args.lanes.lanes).await?;
                let board = boliche_board_game::app(&database).await?;
                let (lanes, board) = (Channel::local(LANE_SESSION, lanes), Channel::local(BOARD_GAME, board));
                Ok(boliche_gateway::server(upstreams(scoring, lanes, board), settings))
            };
            serve("boliche", args.server, TRY_SCORING, build).await
        }
        Some(Part::Scoring { server }) => {
            serve("boliche-scoring", server, TRY_SCORING, async { Ok(Server::new(boliche_scoring::app())) }).await
        }
        Some(Part::LaneSession { server, storage, lanes, scoring, trust }) => {
            let build = async {
                let scoring = trust.channel(SCORING, scoring)?;
                Ok(Server::new(boliche_lane_session::app(&storage.database(), scoring, lanes.lanes).await?))
            };
            serve("boliche-lane-session", server, TRY_DESCRIBE, build).await
        }
        Some(Part::BoardGame { server, storage }) => {
            let build = async { Ok(Server::new(boliche_board_game::app(&storage.database()).await?)) };
            serve("boliche-board-game", server, TRY_DESCRIBE, build).await
        }
        Some(Part::Gateway { server, scoring, lane_session, board_game, trust, gateway }) => {
            let settings = gateway.settings(server.listen)?;
            let build = async {
                let services = upstreams(
                    trust.channel(SCORING, scoring.unwrap_or_default())?,
                    trust.channel(LANE_SESSION, lane_session.unwrap_or_default())?,
                    trust.channel(BOARD_GAME, board_game.unwrap_or_default())?,
                );
                Ok(boliche_gateway::server(services, settings))
            };
            serve("boliche-gateway", server, TRY_SCORING, build).await
        }
    }
}

fn upstreams(scoring: Channel, lanes: Channel, board: Channel) -> Vec<Upstream> {
    vec![
        Upstream { apis: &[SCORING], channel: scoring },
        Upstream { apis: &[LANE_SESSION, FEED], channel: lanes },
        Upstream { apis: &[BOARD_GAME], channel: board },
    ]
}

async fn serve(
    name: &'static str,
    ServerArgs { listen, log_format }: ServerArgs,
    call_to_try: &str,
    build: impl Future<Output = anyhow::Result<Server>>,
) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let _telemetry = Telemetry::start(name, log_format == LogFormat::Json)?;
    // The usual soft limit of 1,024 files is below the server's own bound on connections.
    rlimit::increase_nofile_limit(16_384).ok();
    let listener = TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
    let server = build.await?;
    announce(name, listener.local_addr()?, server.is_tls(), call_to_try).ok();
    server.run(listener, stop).await;
    tracing::info!("{name} has stopped");
    Ok(())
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

/// Listens from now on, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
