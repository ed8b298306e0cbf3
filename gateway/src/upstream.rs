//! The servers behind the gateway.

use boliche_proto::{
    boardgame::v1::board_game_service_server::SERVICE_NAME as BOARD_GAME,
    bowler::v1::bowler_service_server::SERVICE_NAME as BOWLERS, desk::v1::desk_service_server::SERVICE_NAME as DESK,
    lane::v1::lane_session_service_server::SERVICE_NAME as LANE_SESSION,
    league::v1::league_service_server::SERVICE_NAME as LEAGUES,
    scoring::v1::scoring_service_server::SERVICE_NAME as SCORING,
};
use boliche_runtime::{Address, Caller, Channel, TlsTrust};

/// One server behind the gateway, or its replicas.
pub struct Upstream {
    /// The full names of the gRPC services that it hosts. The first is the channel's, and stands for the server.
    pub apis: &'static [&'static str],
    /// Carries the calls of all of them.
    pub channel: Channel,
}

/// The channels over which the gateway makes calls of its own.
#[derive(Clone)]
pub(crate) struct Channels {
    /// One for each upstream, in their order.
    pub(crate) all: Vec<Channel>,
    pub(crate) lanes: Channel,
    pub(crate) board: Channel,
    pub(crate) scoring: Channel,
    /// A venue may have none.
    pub(crate) desk: Option<Channel>,
    pub(crate) leagues: Option<Channel>,
    pub(crate) bowlers: Option<Channel>,
}

impl Channels {
    pub(crate) fn new(upstreams: &[Upstream]) -> Self {
        let find = |api| upstreams.iter().find(|upstream| upstream.apis.contains(&api)).map(|it| it.channel.clone());
        // With no address, every call is UNAVAILABLE.
        let needed = |api| find(api).unwrap_or_else(|| Channel::remote(api, Address::default(), TlsTrust::default()));
        let all = upstreams.iter().map(|upstream| upstream.channel.clone()).collect();
        Self {
            all,
            lanes: needed(LANE_SESSION),
            board: needed(BOARD_GAME),
            scoring: needed(SCORING),
            desk: find(DESK),
            leagues: find(LEAGUES),
            bowlers: find(BOWLERS),
        }
    }

    pub(crate) fn on_behalf_of(&self, caller: &Caller) -> Self {
        let theirs = |channel: &Channel| channel.on_behalf_of(caller);
        let (all, desk) = (self.all.iter().map(theirs).collect(), self.desk.as_ref().map(theirs));
        Self {
            all,
            lanes: theirs(&self.lanes),
            board: theirs(&self.board),
            scoring: theirs(&self.scoring),
            desk,
            leagues: self.leagues.as_ref().map(theirs),
            bowlers: self.bowlers.as_ref().map(theirs),
        }
    }
}
