//! The servers behind the gateway.

use boliche_proto::{
    boardgame::v1::board_game_service_server::SERVICE_NAME as BOARD_GAME,
    lane::v1::lane_session_service_server::SERVICE_NAME as LANE_SESSION,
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
}

impl Channels {
    pub(crate) fn new(upstreams: &[Upstream]) -> Self {
        let find = |api: &'static str| match upstreams.iter().find(|upstream| upstream.apis.contains(&api)) {
            Some(upstream) => upstream.channel.clone(),
            // With no address, every call is UNAVAILABLE.
            None => Channel::remote(api, Address::default(), TlsTrust::default()),
        };
        let all = upstreams.iter().map(|upstream| upstream.channel.clone()).collect();
        Self { all, lanes: find(LANE_SESSION), board: find(BOARD_GAME) }
    }

    pub(crate) fn on_behalf_of(&self, caller: &Caller) -> Self {
        let all = self.all.iter().map(|channel| channel.on_behalf_of(caller)).collect();
        Self { all, lanes: self.lanes.on_behalf_of(caller), board: self.board.on_behalf_of(caller) }
    }
}
