//! Calls the gateways in turn, retries, and counts the refusals.

use std::{
    collections::BTreeMap,
    error::Error,
    fmt::Debug,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use boliche_proto::{
    desk::v1::{
        GetDayReportRequest, GetDayReportResponse, ListBillsRequest, ListBillsResponse, RecordPaymentRequest,
        RecordPaymentResponse, SetPricesRequest, SetPricesResponse, desk_service_client::DeskServiceClient,
    },
    lane::v1::{feed_service_client::FeedServiceClient, *},
    league::v1::{
        CreateLeagueRequest, CreateLeagueResponse, GetLeagueRequest, GetLeagueResponse, ScoreSeasonRequest,
        ScoreSeasonResponse, StartMatchRequest, StartMatchResponse, league_service_client::LeagueServiceClient,
    },
};
use tokio::time::{sleep, timeout};
use tonic::{Code, Request, Status, TimeoutExpired, transport::Channel};
use tonic_types::StatusExt;

use crate::support::{Lanes, WAIT_LIMIT};

/// Shorter than a paused replica takes to be noticed, so that some calls are retried while they can still land.
const DEADLINE: Duration = Duration::from_secs(3);

/// Between two balls or two attempts, which leaves the processor to the servers.
pub(super) const PAUSE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Client {
    gateways: Vec<Channel>,
    turn: AtomicUsize,
    /// From now on a broken connection to a gateway is no surprise.
    pub(crate) gateways_restart: AtomicBool,
    /// Attempts that came to nothing, but for a taken lane.
    pub(crate) failures: AtomicUsize,
    /// How often each code and reason was sent.
    pub(crate) refusals: Mutex<BTreeMap<(i32, String), usize>>,
}

impl Client {
    pub(super) fn new(gateways: Vec<Channel>) -> Self {
        Self { gateways, ..Self::default() }
    }

    /// Sends the same request, to one gateway after the other, until it is answered.
    pub(super) async fn call<C: Call>(&self, message: &C) -> C::Reply {
        loop {
            let mut request = Request::new(message.clone());
            request.set_timeout(DEADLINE);
            match C::send(self.gateway(), request).await {
                Ok(reply) => return reply,
                Err(status) => self.note(status).await,
            }
        }
    }

    /// A call made once the faults are over, which has no excuse for going unanswered.
    pub(super) async fn read<C: Call>(&self, message: &C) -> C::Reply {
        let reply = timeout(WAIT_LIMIT, self.call(message)).await;
        reply.unwrap_or_else(|_| panic!("no answer to {message:?}; refusals: {:?}", self.refusals))
    }

    /// Counts a failed attempt, and pauses before the next.
    pub(super) async fn note(&self, status: Status) {
        if status.code() != Code::FailedPrecondition {
            self.failures.fetch_add(1, Relaxed);
        }
        // A status with a source was made by this client's own transport, and only two causes excuse one.
        let excused = status.message() == TimeoutExpired(()).to_string() || self.gateways_restart.load(Relaxed);
        if !(status.source().is_some() && excused) {
            let reason = status.get_details_error_info().map_or_else(|| status.message().into(), |info| info.reason);
            *self.refusals.lock().unwrap().entry((status.code() as i32, reason)).or_default() += 1;
        }
        sleep(PAUSE).await;
    }

    pub(super) fn gateway(&self) -> Channel {
        self.gateways[self.turn.fetch_add(1, Relaxed) % self.gateways.len()].clone()
    }
}

/// A request that knows its method.
pub(super) trait Call: Clone + Debug {
    type Reply;

    fn send(gateway: Channel, request: Request<Self>) -> impl Future<Output = Result<Self::Reply, Status>> + Send;
}

macro_rules! calls {
    ($($request:ident => $client:ident.$method:ident -> $reply:ident,)*) => {$(
        impl Call for $request {
            type Reply = $reply;

            async fn send(gateway: Channel, request: Request<Self>) -> Result<$reply, Status> {
                Ok($client::new(gateway).$method(request).await?.into_inner())
            }
        }
    )*};
}

calls! {
    OpenSessionRequest => Lanes.open_session -> OpenSessionResponse,
    RecordRollRequest => Lanes.record_roll -> RecordRollResponse,
    UndoRollRequest => Lanes.undo_roll -> UndoRollResponse,
    CorrectFrameRequest => Lanes.correct_frame -> CorrectFrameResponse,
    UpdatePlayerRequest => Lanes.update_player -> UpdatePlayerResponse,
    StartNextGameRequest => Lanes.start_next_game -> StartNextGameResponse,
    CloseSessionRequest => Lanes.close_session -> CloseSessionResponse,
    GetGameRequest => Lanes.get_game -> GetGameResponse,
    ListSessionsRequest => Lanes.list_sessions -> ListSessionsResponse,
    ListChangesRequest => Lanes.list_changes -> ListChangesResponse,
    ListEventsRequest => FeedServiceClient.list_events -> ListEventsResponse,
    GetSessionRequest => Lanes.get_session -> GetSessionResponse,
    CreateLeagueRequest => LeagueServiceClient.create_league -> CreateLeagueResponse,
    StartMatchRequest => LeagueServiceClient.start_match -> StartMatchResponse,
    GetLeagueRequest => LeagueServiceClient.get_league -> GetLeagueResponse,
    ScoreSeasonRequest => LeagueServiceClient.score_season -> ScoreSeasonResponse,
    SetPricesRequest => DeskServiceClient.set_prices -> SetPricesResponse,
    ListBillsRequest => DeskServiceClient.list_bills -> ListBillsResponse,
    RecordPaymentRequest => DeskServiceClient.record_payment -> RecordPaymentResponse,
    GetDayReportRequest => DeskServiceClient.get_day_report -> GetDayReportResponse,
}
