//! `VenueService`: the services' answers side by side, with the missing ones named.

mod answers;
mod day;
mod health;
mod notices;
mod watch;

use std::{collections::BTreeSet, sync::Arc};

use boliche_proto::{
    boardgame::v1::{self as board, board_game_service_client::BoardGameServiceClient},
    desk::v1::{GetNoticesRequest, desk_service_client::DeskServiceClient},
    lane::v1::{self as lane, lane_session_service_client::LaneSessionServiceClient},
    venue::v1::{get_guest_key_request::Subject, venue_service_server::VenueService, *},
};
use boliche_runtime::{Caller, ReplyStream, invalid, refusal};
use futures_util::{FutureExt, StreamExt, TryStreamExt, future::join_all};
use jiff::{Timestamp, tz::TimeZone};
use tonic::{Code, Request, Response, Status};

pub(crate) use self::notices::LatestNotices;
use self::{
    answers::{Answers, ask, has_overview},
    day::Day,
};
use crate::{keys::Keys, upstream::Channels};

pub(crate) struct Service {
    pub(crate) channels: Channels,
    pub(crate) keys: Arc<Keys>,
    pub(crate) time_zone: TimeZone,
}

#[tonic::async_trait]
impl VenueService for Service {
    type WatchVenueStream = ReplyStream<WatchVenueResponse>;

    async fn get_venue(&self, request: Request<GetVenueRequest>) -> Result<Response<GetVenueResponse>, Status> {
        let channels = &self.channels.on_behalf_of(&Caller::of(&request));
        let GetVenueRequest { lanes, page_size, page_token } = request.into_inner();
        let best_since = Day::around(Timestamp::now(), &self.time_zone).map(Day::start);
        let numbers = BTreeSet::from_iter(lanes.iter().copied());
        let wanted = lane::GetOverviewRequest { lanes, best_since, page_size, page_token };
        let mut lanes = LaneSessionServiceClient::new(channels.lanes.clone());
        let mut board = BoardGameServiceClient::new(channels.board.clone());
        let checks = channels.all.iter().map(|channel| health::check(channel, has_overview(channel, channels)));
        let desk = async {
            let Some(desk) = channels.desk.clone() else { return Ok(None) };
            ask(DeskServiceClient::new(desk).get_notices(GetNoticesRequest {})).await
        };
        let (healthy, lanes, tables, desk) = tokio::try_join!(
            join_all(checks).map(Ok),
            ask(lanes.get_overview(wanted)),
            ask(board.get_overview(board::GetOverviewRequest {})),
            desk,
        )?;
        let notices = desk.and_then(|reply| reply.notices).map(|all| notices::of_lanes(all, &numbers));
        let lane::GetOverviewResponse { overview, next_page_token } = lanes.unwrap_or_default();
        let answers = Answers { lanes: overview, tables: tables.map(|reply| reply.tables), notices, healthy };
        Ok(Response::new(GetVenueResponse { venue: Some(answers.compose(channels)?), next_page_token }))
    }

    async fn watch_venue(
        &self,
        request: Request<WatchVenueRequest>,
    ) -> Result<Response<Self::WatchVenueStream>, Status> {
        let channels = self.channels.on_behalf_of(&Caller::of(&request));
        let venues = watch::venues(channels, request.into_inner(), self.time_zone.clone());
        Ok(Response::new(venues.map_ok(|venue| WatchVenueResponse { venue: Some(venue) }).boxed()))
    }

    async fn get_guest_key(
        &self,
        request: Request<GetGuestKeyRequest>,
    ) -> Result<Response<GetGuestKeyResponse>, Status> {
        let caller = Caller::of(&request);
        let (kind, id, closed) = match request.into_inner().subject {
            Some(Subject::SessionId(session_id)) => {
                let mut lanes = LaneSessionServiceClient::new(self.channels.lanes.clone());
                let reply = lanes.get_session(lane::GetSessionRequest { session_id }).await?;
                let session = reply.into_inner().session.unwrap_or_default();
                caller.require_own_lane(lanes_held(&session))?;
                ("SESSION", session.id, session.close_time)
            }
            Some(Subject::TableId(table_id)) => {
                caller.require_staff()?;
                let mut board = BoardGameServiceClient::new(self.channels.board.clone());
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

/// None if the party is parked or has gone, and two if it is a match.
pub(crate) fn lanes_held(session: &lane::Session) -> impl Iterator<Item = i32> + use<> {
    let count =
        if session.parked || session.close_time.is_some() { 0 } else { 1 + usize::from(session.fixture.is_some()) };
    (session.lane..).take(count)
}
