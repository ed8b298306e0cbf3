//! `LaneControlService`.

use boliche_journal_grpc::{Paging, conditions};
use boliche_runtime::Reply;
use tonic::{Request, Response};

use super::{Service, change::asker};
use crate::{
    api::{lane_control_service_server::LaneControlService, *},
    model::party,
    rules::{Command, FrameNumber, Options},
    wire::{request, status::status, usage},
};

#[tonic::async_trait]
impl LaneControlService for Service {
    async fn add_minutes(&self, request: Request<AddMinutesRequest>) -> Reply<Response<AddMinutesResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::AddMinutes(asked.minutes), "").await?;
        Ok(Response::new(AddMinutesResponse { session }))
    }

    async fn add_games(&self, request: Request<AddGamesRequest>) -> Reply<Response<AddGamesResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::AddGames(asked.games), "").await?;
        Ok(Response::new(AddGamesResponse { session }))
    }

    async fn stop_clock(&self, request: Request<StopClockRequest>) -> Reply<Response<StopClockResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::SetClock { stopped: true }, &asked.reason).await?;
        Ok(Response::new(StopClockResponse { session }))
    }

    async fn start_clock(&self, request: Request<StartClockRequest>) -> Reply<Response<StartClockResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::SetClock { stopped: false }, "").await?;
        Ok(Response::new(StartClockResponse { session }))
    }

    async fn block_lane(&self, request: Request<BlockLaneRequest>) -> Reply<Response<BlockLaneResponse>> {
        let asked = request.get_ref();
        let (lane, note) = (self.lanes.check("lane", asked.lane)?, request::note(&asked.note)?);
        let block = self.block(&conditions(asked, &asked.request_id, None)?, lane, note).await?;
        Ok(Response::new(BlockLaneResponse { block }))
    }

    async fn unblock_lane(&self, request: Request<UnblockLaneRequest>) -> Reply<Response<UnblockLaneResponse>> {
        let asked = request.get_ref();
        self.unblock(&conditions(asked, &asked.request_id, None)?, self.lanes.check("lane", asked.lane)?).await?;
        Ok(Response::new(UnblockLaneResponse {}))
    }

    async fn park_session(&self, request: Request<ParkSessionRequest>) -> Reply<Response<ParkSessionResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::Park, &asked.reason).await?;
        Ok(Response::new(ParkSessionResponse { session }))
    }

    async fn swap_sessions(&self, request: Request<SwapSessionsRequest>) -> Reply<Response<SwapSessionsResponse>> {
        let asked = request.get_ref();
        let conditions = conditions(asked, &asked.request_id, asked.expected_revision)?;
        let [one, other] = self.swap(&conditions, &asked.session_id, &asked.other_session_id, &asked.reason).await?;
        Ok(Response::new(SwapSessionsResponse { session: Some(one), other_session: Some(other) }))
    }

    async fn resume_session(&self, request: Request<ResumeSessionRequest>) -> Reply<Response<ResumeSessionResponse>> {
        let asked = request.get_ref();
        let (conditions, lane) =
            (conditions(asked, &asked.request_id, None)?, self.lanes.optional("lane", asked.lane)?);
        let session = self.resume(&conditions, &asked.session_id, lane, &asked.reason).await?;
        Ok(Response::new(ResumeSessionResponse { session: Some(session) }))
    }

    async fn reorder_players(
        &self,
        request: Request<ReorderPlayersRequest>,
    ) -> Reply<Response<ReorderPlayersResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let order = asked.player_ids.iter().map(|id| request::player_id("player_ids", id)).collect::<Result<_, _>>()?;
        let session = self.change(asker, &asked.session_id, Command::Reorder(order), "").await?;
        Ok(Response::new(ReorderPlayersResponse { session }))
    }

    async fn put_player_up(&self, request: Request<PutPlayerUpRequest>) -> Reply<Response<PutPlayerUpResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::PutUp(request::player_id("player_id", &asked.player_id)?);
        let session = self.change(asker, &asked.session_id, command, "").await?;
        Ok(Response::new(PutPlayerUpResponse { session }))
    }

    async fn hand_over_frame(&self, request: Request<HandOverFrameRequest>) -> Reply<Response<HandOverFrameResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::HandOver {
            game: request::game(asked.game),
            from: request::player_id("player_id", &asked.player_id)?,
            frame: (asked.frame != 0).then_some(FrameNumber::new(asked.frame)),
            to: request::player_id("to_player_id", &asked.to_player_id)?,
            exchange: asked.exchange,
        };
        let session = self.change(asker, &asked.session_id, command, &asked.reason).await?;
        Ok(Response::new(HandOverFrameResponse { session }))
    }

    async fn substitute_player(
        &self,
        request: Request<SubstitutePlayerRequest>,
    ) -> Reply<Response<SubstitutePlayerResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::Substitute {
            player: request::player_id("player_id", &asked.player_id)?,
            substitute: request::new_player("substitute", &asked.substitute.clone().unwrap_or_default())?,
            from_next_game: asked.from_next_game,
        };
        let session = self.change(asker, &asked.session_id, command, "").await?;
        Ok(Response::new(SubstitutePlayerResponse { session }))
    }

    async fn update_session_options(
        &self,
        request: Request<UpdateSessionOptionsRequest>,
    ) -> Reply<Response<UpdateSessionOptionsResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        if asked.limited_guests.is_some() {
            asker.0.require_staff()?;
        }
        let options = Options { limited_guests: asked.limited_guests, no_last_place: asked.no_last_place };
        let session = self.change(asker, &asked.session_id, Command::UpdateOptions(options), "").await?;
        Ok(Response::new(UpdateSessionOptionsResponse { session }))
    }

    async fn get_usage(&self, request: Request<GetUsageRequest>) -> Reply<Response<GetUsageResponse>> {
        let record = self.latest(&request.get_ref().session_id).await?;
        let usage = usage::usage(&record.id, &party(&record).map_err(status)?.session);
        Ok(Response::new(GetUsageResponse { usage: Some(usage) }))
    }

    async fn list_usage(&self, request: Request<ListUsageRequest>) -> Reply<Response<ListUsageResponse>> {
        let (asked, open) = (request.get_ref(), self.store.all_open().await.map_err(status)?);
        let sessions = open.iter().filter_map(|record| Some((record.id.as_str(), &party(record).ok()?.session)));
        let page =
            Paging { size: asked.page_size, token: &asked.page_token }.by_id(sessions.collect(), |(id, _)| id)?;
        let usages = page.items.into_iter().map(|(id, session)| usage::totals(id, session)).collect();
        Ok(Response::new(ListUsageResponse { usages, next_page_token: page.next_token }))
    }
}
