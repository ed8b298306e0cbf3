//! The venue's services. `serve`, the gateway, `backup`, `restore`, `check` and `copy` all go by this one list.

use std::collections::HashMap;

use anyhow::Context;
use boliche_journal::{Journal, Storage};
use boliche_proto::{
    boardgame::v1::board_game_service_server::SERVICE_NAME as BOARD_GAME_API,
    bowler::v1::bowler_service_server::SERVICE_NAME as BOWLER_API,
    desk::v1::desk_service_server::SERVICE_NAME as DESK_API,
    lane::v1::{
        feed_service_server::SERVICE_NAME as FEED_API, lane_control_service_server::SERVICE_NAME as LANE_CONTROL_API,
        lane_session_service_server::SERVICE_NAME as LANE_SESSION_API, match_service_server::SERVICE_NAME as MATCH_API,
        sensor_service_server::SERVICE_NAME as SENSOR_API,
    },
    league::v1::league_service_server::SERVICE_NAME as LEAGUE_API,
    scoring::v1::scoring_service_server::SERVICE_NAME as SCORING_API,
};
use boliche_runtime::{Address, App, Channel, TlsTrust};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use futures_util::{FutureExt, future::LocalBoxFuture};

use crate::zone::ZoneArgs;

/// Each comes after those that it calls or follows.
pub(crate) const ALL: [Service; 6] = [SCORING, LANE_SESSION, BOARD_GAME, LEAGUE, DESK, BOWLERS];

pub(crate) const SCORING: Service = Service {
    name: "scoring",
    apis: &[SCORING_API],
    calls: &[],
    may_call: &[],
    optional: false,
    flags: |command| command,
    journal: None,
    start: |_| async { Ok(boliche_scoring::app()) }.boxed_local(),
};

const LANE_SESSION: Service = Service {
    name: "lane-session",
    apis: &[LANE_SESSION_API, LANE_CONTROL_API, MATCH_API, SENSOR_API, FEED_API],
    calls: &[SCORING],
    may_call: &[],
    optional: false,
    flags: LanesArgs::augment_args,
    journal: Some(|channels| boliche_lane_session::journal(channels.to(&SCORING))),
    start: |wiring| {
        Box::pin(async move {
            let lanes = LanesArgs::from_arg_matches(wiring.flags)?.lanes;
            Ok(boliche_lane_session::app(wiring.storage()?, wiring.channels.to(&SCORING), lanes).await?)
        })
    },
};

const BOARD_GAME: Service = Service {
    name: "board-game",
    apis: &[BOARD_GAME_API],
    calls: &[],
    may_call: &[],
    optional: false,
    flags: |command| command,
    journal: Some(|_| boliche_board_game::journal()),
    start: |wiring| Box::pin(async move { Ok(boliche_board_game::app(wiring.storage()?).await?) }),
};

const DESK: Service = Service {
    name: "desk",
    apis: &[DESK_API],
    calls: &[LANE_SESSION],
    may_call: &[LEAGUE],
    optional: true,
    flags: ZoneArgs::add_once,
    journal: Some(|_| boliche_desk::journal()),
    start: |wiring| {
        Box::pin(async move {
            let zone = ZoneArgs::from_arg_matches(wiring.flags)?.zone();
            let leagues = wiring.channels.if_any(&LEAGUE);
            Ok(boliche_desk::app(wiring.storage()?, wiring.channels.to(&LANE_SESSION), leagues, zone).await?)
        })
    },
};

const LEAGUE: Service = Service {
    name: "league",
    apis: &[LEAGUE_API],
    calls: &[],
    may_call: &[LANE_SESSION],
    optional: true,
    flags: |command| command,
    journal: Some(|_| boliche_league::journal()),
    start: |wiring| {
        Box::pin(
            async move { Ok(boliche_league::app(wiring.storage()?, wiring.channels.if_any(&LANE_SESSION)).await?) },
        )
    },
};

const BOWLERS: Service = Service {
    name: "bowlers",
    apis: &[BOWLER_API],
    calls: &[LANE_SESSION],
    may_call: &[],
    optional: true,
    flags: ZoneArgs::add_once,
    journal: Some(|_| boliche_bowlers::journal()),
    start: |wiring| {
        Box::pin(async move {
            let zone = ZoneArgs::from_arg_matches(wiring.flags)?.zone();
            Ok(boliche_bowlers::app(wiring.storage()?, wiring.channels.to(&LANE_SESSION), zone).await?)
        })
    },
};

#[derive(Args)]
struct LanesArgs {
    /// The number of lanes, up to 10,000
    #[arg(long, env = "BOLICHE_LANES", default_value = "24", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    lanes: u16,
}

pub(crate) struct Service {
    /// Names its subcommand of `serve`, and the flag and the variable that give its address.
    pub(crate) name: &'static str,
    /// The full names of the gRPC services that it hosts.
    pub(crate) apis: &'static [&'static str],
    pub(crate) calls: &'static [Service],
    /// Those whose address it can do without.
    pub(crate) may_call: &'static [Service],
    /// A gateway with no address for it hides it, where it would list any other as unavailable.
    pub(crate) optional: bool,
    /// Adds the settings that are its own.
    pub(crate) flags: fn(Command) -> Command,
    /// `None` if it stores nothing.
    pub(crate) journal: Option<fn(&Channels) -> Journal>,
    pub(crate) start: for<'a> fn(Wiring<'a>) -> LocalBoxFuture<'a, anyhow::Result<App>>,
}

impl Service {
    /// The name that its health and its errors go by.
    pub(crate) fn api(&self) -> &'static str {
        self.apis.first().copied().unwrap_or_default()
    }
}

/// What a service is started with.
pub(crate) struct Wiring<'a> {
    pub(crate) flags: &'a ArgMatches,
    pub(crate) channels: &'a Channels,
    pub(crate) storage: Option<&'a Storage>,
}

impl<'a> Wiring<'a> {
    fn storage(&self) -> anyhow::Result<&'a Storage> {
        self.storage.context("this service is listed as having no journal")
    }
}

/// The ways to other services.
#[derive(Default)]
pub(crate) struct Channels(HashMap<&'static str, Channel>);

impl Channels {
    pub(crate) fn add(&mut self, service: &Service, channel: Channel) {
        self.0.insert(service.name, channel);
    }

    pub(crate) fn if_any(&self, service: &Service) -> Option<Channel> {
        self.0.get(service.name).cloned()
    }

    /// A service that was never added has no address, and so is unavailable.
    pub(crate) fn to(&self, service: &Service) -> Channel {
        let nowhere = || Channel::remote(service.api(), Address::default(), TlsTrust::default());
        self.if_any(service).unwrap_or_else(nowhere)
    }
}

/// Every journal, for work with no server. Replays need only scoring, which then runs in this process.
pub(crate) fn journals() -> Vec<Journal> {
    let mut channels = Channels::default();
    channels.add(&SCORING, Channel::local(SCORING_API, boliche_scoring::app()));
    ALL.iter().filter_map(|service| Some(service.journal?(&channels))).collect()
}
