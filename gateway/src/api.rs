//! The public API from inside the gateway, for the pages and the JSON bridge. They have no rights but their caller's.

use boliche_proto::{
    boardgame::v1::board_game_service_client::BoardGameServiceClient,
    bowler::v1::bowler_service_client::BowlerServiceClient, desk::v1::desk_service_client::DeskServiceClient,
    erasure::v1::erasure_service_client::ErasureServiceClient,
    lane::v1::lane_session_service_client::LaneSessionServiceClient,
    league::v1::league_service_client::LeagueServiceClient, scoring::v1::scoring_service_client::ScoringServiceClient,
    venue::v1::venue_service_client::VenueServiceClient,
};
use boliche_runtime::{App, Channel};
use http::HeaderMap;
use tonic::{
    Request, Status,
    service::{Interceptor, interceptor::InterceptedService},
};

const HANDED_ON: [&str; 5] = ["authorization", "cookie", "grpc-timeout", "traceparent", "tracestate"];

#[derive(Clone)]
pub(crate) struct Api(Channel);

pub(crate) type Transport = InterceptedService<Channel, Credentials>;

/// Clients that call as one HTTP request's sender.
#[derive(Clone)]
pub(crate) struct Clients(Transport);

#[derive(Clone)]
pub(crate) struct Credentials(HeaderMap);

/// The headers of an HTTP request that go with its call, and those named in `also`.
pub(crate) fn handed_on(headers: &HeaderMap, also: &[&str]) -> HeaderMap {
    let kept = headers.iter().filter(|(name, _)| HANDED_ON.iter().chain(also).any(|kept| name == kept));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}

impl Api {
    pub(crate) fn new(gateway: App) -> Self {
        Self(Channel::local("", gateway))
    }

    pub(crate) fn as_caller_of(&self, headers: &HeaderMap) -> Clients {
        Clients(InterceptedService::new(self.0.clone(), Credentials(handed_on(headers, &[]))))
    }

    /// For requests that are gRPC already.
    pub(crate) fn channel(&self) -> Channel {
        self.0.clone()
    }
}

impl Clients {
    pub(crate) fn lanes(&self) -> LaneSessionServiceClient<Transport> {
        LaneSessionServiceClient::new(self.0.clone())
    }

    pub(crate) fn board(&self) -> BoardGameServiceClient<Transport> {
        BoardGameServiceClient::new(self.0.clone())
    }

    pub(crate) fn desk(&self) -> DeskServiceClient<Transport> {
        DeskServiceClient::new(self.0.clone())
    }

    pub(crate) fn leagues(&self) -> LeagueServiceClient<Transport> {
        LeagueServiceClient::new(self.0.clone())
    }

    pub(crate) fn bowlers(&self) -> BowlerServiceClient<Transport> {
        BowlerServiceClient::new(self.0.clone())
    }

    pub(crate) fn erasures(&self) -> ErasureServiceClient<Transport> {
        ErasureServiceClient::new(self.0.clone())
    }

    pub(crate) fn scoring(&self) -> ScoringServiceClient<Transport> {
        ScoringServiceClient::new(self.0.clone())
    }

    pub(crate) fn venue(&self) -> VenueServiceClient<Transport> {
        VenueServiceClient::new(self.0.clone())
    }
}

impl Interceptor for Credentials {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().as_mut().extend(self.0.clone());
        Ok(request)
    }
}
