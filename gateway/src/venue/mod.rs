//! `VenueService`: the services' answers side by side, with the missing ones named.

mod day;
mod watch;

use std::{sync::Arc, time::Duration};

use boliche_proto::{
    boardgame::v1::{self as board, OpenTable, board_game_service_client::BoardGameServiceClient},
    lane::v1::{self as lane, Overview, lane_session_service_client::LaneSessionServiceClient},
    venue::v1::{get_guest_key_request::Subject, venue_service_server::VenueService, *},
};
use boliche_runtime::{ReplyStream, check_reply_size, invalid, refusal};
use futures_util::{StreamExt, TryStreamExt};
use jiff::{Timestamp, tz::TimeZone};
use tokio::time::timeout;
use tonic::{Code, Request, Response, Status};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use self::day::Day;
use crate::{Services, keys::Keys};

/// How long a service may take before the venue is shown without it.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Service {
    pub(crate) services: Services,
    pub(crate) keys: Arc<Keys>,
    pub(crate) time_zone: TimeZone,
}

/// What each service said; `None` or `false` if it did not answer.
#[derive(Clone)]
struct Answers {
    scoring: bool,
    lanes: Option<Overview>,
    tables: Option<Vec<OpenTable>>,
}

impl Answers {
    fn compose(self, Services { scoring, lanes, board }: &Services) -> Result<Venue, Status> {
        let answered = [(scoring, self.scoring), (lanes, self.lanes.is_some()), (board, self.tables.is_some())];
        let missing = answered.into_iter().filter(|(_, answered)| !answered);
        let unavailable = missing.map(|(channel, _)| channel.service().to_owned()).collect();
        let Overview { lanes, best_games } = self.lanes.unwrap_or_default();
        check_reply_size(
            Venue { lanes, tables: self.tables.unwrap_or_default(), unavailable, best_games, read_only: Vec::new() },
            "name fewer lanes",
        )
    }
}

/// `None` if the service does not answer. Only the caller's own mistake is an error.
async fn ask<T>(call: impl Future<Output = Result<Response<T>, Status>>) -> Result<Option<T>, Status> {
    match timeout(PATIENCE, call).await {
        Ok(Ok(response)) => Ok(Some(response.into_inner())),
        Ok(Err(status)) if is_mistake(&status) => Err(status),
        _ => Ok(None),
    }
}

fn is_mistake(status: &Status) -> bool {
    matches!(status.code(), Code::InvalidArgument | Code::NotFound)
}

#[tonic::async_trait]
impl VenueService for Service {
    type WatchVenueStream = ReplyStream<WatchVenueResponse>;

    async fn get_venue(&self, request: Request<GetVenueRequest>) -> Result<Response<GetVenueResponse>, Status> {
        let Services { scoring, lanes, board } = self.services.clone();
        let best_since = Day::around(Timestamp::now(), &self.time_zone).map(Day::start);
        let (mut scoring, mut lanes, mut board) =
            (HealthClient::new(scoring), LaneSessionServiceClient::new(lanes), BoardGameServiceClient::new(board));
        let (scoring, lanes, tables) = tokio::try_join!(
            ask(scoring.check(HealthCheckRequest::default())),
            ask(lanes.get_overview(lane::GetOverviewRequest { lanes: request.into_inner().lanes, best_since })),
            ask(board.get_overview(board::GetOverviewRequest {})),
        )?;
        let answers = Answers {
            scoring: scoring.is_some_and(|health| health.status() == ServingStatus::Serving),
            lanes: lanes.and_then(|reply| reply.overview),
            tables: tables.map(|reply| reply.tables),
        };
        Ok(Response::new(GetVenueResponse { venue: Some(answers.compose(&self.services)?) }))
    }

    async fn watch_venue(
        &self,
        request: Request<WatchVenueRequest>,
    ) -> Result<Response<Self::WatchVenueStream>, Status> {
        let venues = watch::venues(self.services.clone(), request.into_inner().lanes, self.time_zone.clone());
        Ok(Response::new(venues.map_ok(|venue| WatchVenueResponse { venue: Some(venue) }).boxed()))
    }

    async fn get_guest_key(
        &self,
        request: Request<GetGuestKeyRequest>,
    ) -> Result<Response<GetGuestKeyResponse>, Status> {
        let (kind, id, closed) = match request.into_inner().subject {
            Some(Subject::SessionId(session_id)) => {
                let mut lanes = LaneSessionServiceClient::new(self.services.lanes.clone());
                let reply = lanes.get_session(lane::GetSessionRequest { session_id }).await?;
                let session = reply.into_inner().session.unwrap_or_default();
                ("SESSION", session.id, session.close_time)
            }
            Some(Subject::TableId(table_id)) => {
                let mut board = BoardGameServiceClient::new(self.services.board.clone());
                let table =
                    board.get_table(board::GetTableRequest { table_id }).await?.into_inner().table.unwrap_or_default();
                ("TABLE", table.id, table.close_time)
            }
            None => return Err(invalid("session_id", "MISSING_ID", "give session_id or table_id")),
        };
        if closed.is_some() {
            let message = format!("the {} is closed; only an open one has a guest key", kind.to_lowercase());
            return Err(refusal(Code::FailedPrecondition, &format!("{kind}_CLOSED"), message));
        }
        Ok(Response::new(GetGuestKeyResponse { guest_key: self.keys.guest_key(&id) }))
    }
}
