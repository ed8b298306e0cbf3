//! `LaneSessionService`.

use async_stream::try_stream;
use boliche_journal::Time;
use boliche_journal_grpc::{Paging, conditions, guests, replies};
use boliche_runtime::{Caller, Reply, ReplyStream, invalid, without_repeats};
use prost_types::Timestamp;
use tonic::{Request, Response, Status};

use super::{Service, change::asker, overview::OverviewMaker, permit};
use crate::{
    api::{lane_session_service_server::LaneSessionService, *},
    decide,
    model::{Sessions, party},
    rules::{Command, FrameNumber},
    wire::{history, late::LateBall, projection, request, search, status::status, summary, view},
};

impl Service {
    fn overview_maker(&self, lanes: &[i32], best_since: Option<Timestamp>) -> Result<OverviewMaker, Status> {
        Ok(OverviewMaker::new(self.store.clone(), self.lanes.select(lanes)?, best_since.map(Into::into)))
    }
}

#[tonic::async_trait]
impl LaneSessionService for Service {
    type WatchSessionStream = ReplyStream<WatchSessionResponse>;
    type WatchLaneStream = ReplyStream<WatchLaneResponse>;
    type WatchOverviewStream = ReplyStream<WatchOverviewResponse>;

    async fn open_session(&self, request: Request<OpenSessionRequest>) -> Reply<Response<OpenSessionResponse>> {
        let asked = request.get_ref();
        let (conditions, opening) = (conditions(asked, &asked.request_id, None)?, self.lanes.opening(asked)?);
        let record = self.store.create(&conditions, |now| async move {
            let (event, scored) = decide::open(&self.store.model().scorer, opening, &asked.rolls, now).await?;
            Ok((event.store(""), scored.into()))
        });
        let session = view::whole_session(&*self.explained(record.await).await?).map_err(status)?;
        Ok(Response::new(OpenSessionResponse { session: Some(session) }))
    }

    async fn record_roll(&self, request: Request<RecordRollRequest>) -> Reply<Response<RecordRollResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let ball = asked.ball.clone().unwrap_or_default().into();
        let lane = self.lanes.addressed(&asked.session_id, asked.lane, asked.expected_revision)?;
        let session = match (lane, asked.bowl_time) {
            (Some(lane), None) => {
                self.change_on_lane(asker, &asked.session_id, Command::RollOn(lane, ball), "").await?
            }
            (None, None) => self.change(asker, &asked.session_id, Command::Roll(ball), "").await?,
            (Some(lane), Some(time)) if asked.session_id.is_empty() => {
                let mut placed = self.record_late(&asker.0, lane, &[LateBall::new(asker.1, ball, time.into())]).await?;
                let record = self.store.get(&placed.pop().transpose()?.unwrap_or_default()).await.map_err(status)?;
                permit::as_answer(&asker.0, &record)?;
                Some(view::whole_session(&record).map_err(status)?)
            }
            (_, Some(_)) => {
                let message = "bowl_time finds the session; give it with lane, and without session_id";
                return Err(invalid("bowl_time", "CONFLICTING_FIELDS", message));
            }
        };
        Ok(Response::new(RecordRollResponse { session }))
    }

    async fn undo_roll(&self, request: Request<UndoRollRequest>) -> Reply<Response<UndoRollResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let lane = self.lanes.addressed(&asked.session_id, asked.lane, asked.expected_revision)?;
        let command = lane.map_or(Command::Undo, Command::UndoOn);
        let session = self.change_on_lane(asker, &asked.session_id, command, &asked.reason).await?;
        Ok(Response::new(UndoRollResponse { session }))
    }

    async fn correct_frame(&self, request: Request<CorrectFrameRequest>) -> Reply<Response<CorrectFrameResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::Correct {
            game: request::game(asked.game),
            player: request::player_id("player_id", &asked.player_id)?,
            frame: FrameNumber::new(asked.frame),
            balls: request::frame_balls(&asked.balls),
        };
        let session = self.change(asker, &asked.session_id, command, &asked.reason).await?;
        Ok(Response::new(CorrectFrameResponse { session }))
    }

    async fn add_player(&self, request: Request<AddPlayerRequest>) -> Reply<Response<AddPlayerResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::AddPlayer(request::new_player("player", &asked.player.clone().unwrap_or_default())?);
        Ok(Response::new(AddPlayerResponse { session: self.change(asker, &asked.session_id, command, "").await? }))
    }

    async fn update_player(&self, request: Request<UpdatePlayerRequest>) -> Reply<Response<UpdatePlayerResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command =
            Command::UpdatePlayer(request::player_id("player_id", &asked.player_id)?, request::player_change(asked)?);
        Ok(Response::new(UpdatePlayerResponse { session: self.change(asker, &asked.session_id, command, "").await? }))
    }

    async fn remove_player(&self, request: Request<RemovePlayerRequest>) -> Reply<Response<RemovePlayerResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::RemovePlayer(request::player_id("player_id", &asked.player_id)?);
        Ok(Response::new(RemovePlayerResponse { session: self.change(asker, &asked.session_id, command, "").await? }))
    }

    async fn start_next_game(&self, request: Request<StartNextGameRequest>) -> Reply<Response<StartNextGameResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::StartNextGame, "").await?;
        Ok(Response::new(StartNextGameResponse { session }))
    }

    async fn set_games_bought(
        &self,
        request: Request<SetGamesBoughtRequest>,
    ) -> Reply<Response<SetGamesBoughtResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::SetGamesBought(asked.games_bought), "").await?;
        Ok(Response::new(SetGamesBoughtResponse { session }))
    }

    async fn move_session(&self, request: Request<MoveSessionRequest>) -> Reply<Response<MoveSessionResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let command = Command::Move(self.lanes.check("lane", asked.lane)?);
        let session = self.change(asker, &asked.session_id, command, &asked.reason).await?;
        Ok(Response::new(MoveSessionResponse { session }))
    }

    async fn close_session(&self, request: Request<CloseSessionRequest>) -> Reply<Response<CloseSessionResponse>> {
        let asked = request.get_ref();
        let asker = asker(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(asker, &asked.session_id, Command::Close, "").await?;
        Ok(Response::new(CloseSessionResponse { session }))
    }

    async fn get_session(&self, request: Request<GetSessionRequest>) -> Reply<Response<GetSessionResponse>> {
        let record = guests::get(&self.store, &Caller::of(&request), &request.get_ref().session_id).await?;
        let next_session_id = self.next_id(&record).await?.unwrap_or_default();
        let session = Session { next_session_id, ..view::whole_session(&record).map_err(status)? };
        Ok(Response::new(GetSessionResponse { session: Some(session) }))
    }

    async fn get_game(&self, request: Request<GetGameRequest>) -> Reply<Response<GetGameResponse>> {
        let asked = request.get_ref();
        let record = guests::get(&self.store, &Caller::of(&request), &asked.session_id).await?;
        let scored = party(&record).map_err(status)?;
        let game = view::game(scored, request::game(asked.game).unwrap_or(scored.session.current_game()))?;
        Ok(Response::new(GetGameResponse { game: Some(game) }))
    }

    async fn list_sessions(&self, request: Request<ListSessionsRequest>) -> Reply<Response<ListSessionsResponse>> {
        let asked = request.get_ref();
        let lane = self.lanes.optional("lane", asked.lane)?;
        let within = search::lists_for(&asked.player_name, self.lanes.optional("ever_on_lane", asked.ever_on_lane)?)?;
        let micros = |time: Option<Timestamp>, otherwise| time.map_or(otherwise, |time| Time::from(time).0);
        let opened = micros(asked.opened_since, i64::MIN)..micros(asked.opened_before, i64::MAX);
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let page = paging.search(&self.store, projection::session_list(lane), within, asked.closed, opened).await?;
        let sessions = page.items.into_iter().map(summary::listed).collect();
        Ok(Response::new(ListSessionsResponse { sessions, next_page_token: page.next_token }))
    }

    async fn list_changes(&self, request: Request<ListChangesRequest>) -> Reply<Response<ListChangesResponse>> {
        let asked = request.get_ref();
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let page = paging.history(&self.store, &asked.session_id).await?;
        let record = guests::get(&self.store, &Caller::of(&request), &asked.session_id).await?;
        let session = &party(&record).map_err(status)?.session;
        let changes = page.items.into_iter().map(|event| history::change(session, event));
        let changes = changes.collect::<Result<_, _>>().map_err(status)?;
        Ok(Response::new(ListChangesResponse { changes, next_page_token: page.next_token }))
    }

    async fn watch_session(&self, request: Request<WatchSessionRequest>) -> Reply<Response<Self::WatchSessionStream>> {
        let records = guests::watch(&self.store, &Caller::of(&request), &request.get_ref().session_id).await?;
        Ok(Response::new(replies::<Sessions, _, _>(records, |record| {
            Ok(WatchSessionResponse { session: Some(view::whole_session(&record)?) })
        })))
    }

    async fn get_lane(&self, request: Request<GetLaneRequest>) -> Reply<Response<GetLaneResponse>> {
        let claim = projection::lane_key(self.lanes.check("lane", request.get_ref().lane)?);
        let record = self.store.holder(&claim).await.map_err(status)?;
        let (session, block) = view::lane(record.as_deref()).map_err(status)?;
        Ok(Response::new(GetLaneResponse { session, block }))
    }

    async fn watch_lane(&self, request: Request<WatchLaneRequest>) -> Reply<Response<Self::WatchLaneStream>> {
        let claim = projection::lane_key(self.lanes.check("lane", request.get_ref().lane)?);
        let records = self.store.watch_claim(&claim).await.map_err(status)?;
        Ok(Response::new(replies::<Sessions, _, _>(records, |record| {
            view::lane(record.as_deref()).map(|(session, block)| WatchLaneResponse { session, block })
        })))
    }

    async fn get_overview(&self, request: Request<GetOverviewRequest>) -> Reply<Response<GetOverviewResponse>> {
        let asked = request.get_ref();
        let mut maker = self.overview_maker(&asked.lanes, asked.best_since)?;
        let paging = Paging { size: asked.page_size, token: &asked.page_token };
        let (overview, next_page_token) = maker.page(&maker.read_open().await?, paging).await?;
        Ok(Response::new(GetOverviewResponse { overview: Some(overview), next_page_token }))
    }

    async fn watch_overview(
        &self,
        request: Request<WatchOverviewRequest>,
    ) -> Reply<Response<Self::WatchOverviewStream>> {
        let WatchOverviewRequest { lanes, best_since, omit_players } = request.into_inner();
        let mut maker = self.overview_maker(&lanes, best_since)?;
        let states = self.store.watch_open().await.map_err(status)?;
        let overviews = try_stream! {
            for await open in states {
                yield WatchOverviewResponse { overview: Some(maker.state(&open.map_err(status)?, omit_players).await?) };
            }
        };
        Ok(Response::new(without_repeats(overviews)))
    }
}
