//! The gRPC face of the lanes. Each method reads its request, asks the rules or the store, and shows the answer.

use std::sync::Arc;

use async_stream::try_stream;
use boliche_journal::{Command, Filter, Paging, Store, Target};
use boliche_proto::lane::v1::{lane_session_service_server::LaneSessionService, *};
use boliche_runtime::{Caller, ReplyStream, without_repeats};
use futures_util::{StreamExt, TryStreamExt};
use tonic::{Request, Response, Status};

use crate::{
    evening::{Evening, Wish},
    overview::Overseer,
    scorer::Scorer,
    wire::{history, request, summary, view},
};

type Reply<T> = Result<Response<T>, Status>;

pub(crate) struct Service {
    pub(crate) store: Arc<Store<Scorer>>,
    pub(crate) lanes: request::Lanes,
}

impl Service {
    async fn change(
        &self,
        command: &Command,
        target: Target<'_>,
        wish: Wish,
        reason: &str,
    ) -> Result<Option<Session>, Status> {
        let (scorer, wish, reason) = (self.store.model(), &wish, request::reason(reason)?);
        let record = self.store.change(command, target, |record, now| async move {
            let (event, after) = record.state.grant(scorer, wish.clone(), now).await?;
            Ok((event.store(reason), after))
        });
        Ok(Some(view::session(&*record.await?)))
    }

    fn overseer(&self, lanes: &[i32], best_since: Option<prost_types::Timestamp>) -> Result<Overseer, Status> {
        Ok(Overseer::new(self.store.clone(), self.lanes.select(lanes)?, best_since.map(Into::into)))
    }
}

#[tonic::async_trait]
impl LaneSessionService for Service {
    type WatchSessionStream = ReplyStream<WatchSessionResponse>;
    type WatchLaneStream = ReplyStream<WatchLaneResponse>;
    type WatchOverviewStream = ReplyStream<WatchOverviewResponse>;

    async fn open_session(&self, request: Request<OpenSessionRequest>) -> Reply<OpenSessionResponse> {
        let asked = request.get_ref();
        let (command, opening) = (Command::new(&request, &asked.request_id, None)?, self.lanes.opening(asked)?);
        let record = self.store.create(&command, |now| async move {
            let (event, evening) = Evening::open(self.store.model(), opening, &asked.rolls, now).await?;
            Ok((event.store(""), evening))
        });
        Ok(Response::new(OpenSessionResponse { session: Some(view::session(&*record.await?)) }))
    }

    async fn record_roll(&self, request: Request<RecordRollRequest>) -> Reply<RecordRollResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = Wish::Roll(asked.ball.clone().unwrap_or_default().into());
        let session = self.change(&command, self.lanes.target(asked)?, wish, "").await?;
        Ok(Response::new(RecordRollResponse { session }))
    }

    async fn undo_roll(&self, request: Request<UndoRollRequest>) -> Reply<UndoRollResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(&command, Target::Id(&asked.session_id), Wish::Undo, &asked.reason).await?;
        Ok(Response::new(UndoRollResponse { session }))
    }

    async fn correct_frame(&self, request: Request<CorrectFrameRequest>) -> Reply<CorrectFrameResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let (player, balls) = (request::player_id(&asked.player_id)?, request::frame_balls(&asked.balls));
        let wish = Wish::Correct { game: asked.game, player, frame: asked.frame, balls };
        let session = self.change(&command, Target::Id(&asked.session_id), wish, &asked.reason).await?;
        Ok(Response::new(CorrectFrameResponse { session }))
    }

    async fn add_player(&self, request: Request<AddPlayerRequest>) -> Reply<AddPlayerResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = Wish::AddPlayer(request::new_player("player", &asked.player.clone().unwrap_or_default())?);
        let session = self.change(&command, Target::Id(&asked.session_id), wish, "").await?;
        Ok(Response::new(AddPlayerResponse { session }))
    }

    async fn update_player(&self, request: Request<UpdatePlayerRequest>) -> Reply<UpdatePlayerResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = Wish::UpdatePlayer(request::player_id(&asked.player_id)?, request::player_change(asked)?);
        let session = self.change(&command, Target::Id(&asked.session_id), wish, "").await?;
        Ok(Response::new(UpdatePlayerResponse { session }))
    }

    async fn remove_player(&self, request: Request<RemovePlayerRequest>) -> Reply<RemovePlayerResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = Wish::RemovePlayer(request::player_id(&asked.player_id)?);
        let session = self.change(&command, Target::Id(&asked.session_id), wish, "").await?;
        Ok(Response::new(RemovePlayerResponse { session }))
    }

    async fn start_next_game(&self, request: Request<StartNextGameRequest>) -> Reply<StartNextGameResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(&command, Target::Id(&asked.session_id), Wish::NextGame, "").await?;
        Ok(Response::new(StartNextGameResponse { session }))
    }

    async fn set_games_bought(&self, request: Request<SetGamesBoughtRequest>) -> Reply<SetGamesBoughtResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = Wish::GamesBought(asked.games_bought);
        let session = self.change(&command, Target::Id(&asked.session_id), wish, "").await?;
        Ok(Response::new(SetGamesBoughtResponse { session }))
    }

    async fn move_session(&self, request: Request<MoveSessionRequest>) -> Reply<MoveSessionResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let wish = self.lanes.check("lane", asked.lane).map(|_| Wish::Move(asked.lane))?;
        let session = self.change(&command, Target::Id(&asked.session_id), wish, &asked.reason).await?;
        Ok(Response::new(MoveSessionResponse { session }))
    }

    async fn close_session(&self, request: Request<CloseSessionRequest>) -> Reply<CloseSessionResponse> {
        let asked = request.get_ref();
        let command = Command::new(&request, &asked.request_id, asked.expected_revision)?;
        let session = self.change(&command, Target::Id(&asked.session_id), Wish::Close, "").await?;
        Ok(Response::new(CloseSessionResponse { session }))
    }

    async fn get_session(&self, request: Request<GetSessionRequest>) -> Reply<GetSessionResponse> {
        let record = self.store.get(&Caller::of(&request), &request.get_ref().session_id).await?;
        Ok(Response::new(GetSessionResponse { session: Some(view::session(&record)) }))
    }

    async fn get_game(&self, request: Request<GetGameRequest>) -> Reply<GetGameResponse> {
        let asked = request.get_ref();
        let evening = &self.store.get(&Caller::of(&request), &asked.session_id).await?.state;
        let cards = evening.cards_of(self.store.model(), asked.game).await?;
        Ok(Response::new(GetGameResponse { game: Some(view::game(&evening.session, asked.game, &cards)?) }))
    }

    async fn list_sessions(&self, request: Request<ListSessionsRequest>) -> Reply<ListSessionsResponse> {
        let asked = request.get_ref();
        let filter = Filter {
            closed: asked.closed,
            lane: (asked.lane != 0).then(|| self.lanes.check("lane", asked.lane)).transpose()?,
            opened_since: asked.opened_since.map(Into::into),
            opened_before: asked.opened_before.map(Into::into),
        };
        let page = self.store.list(&filter, Paging { size: asked.page_size, token: &asked.page_token }).await?;
        let sessions = page.items.into_iter().map(summary::listed).collect();
        Ok(Response::new(ListSessionsResponse { sessions, next_page_token: page.next_token }))
    }

    async fn list_changes(&self, request: Request<ListChangesRequest>) -> Reply<ListChangesResponse> {
        let asked = request.get_ref();
        let page =
            self.store.history(&asked.session_id, Paging { size: asked.page_size, token: &asked.page_token }).await?;
        let session = &self.store.get(&Caller::of(&request), &asked.session_id).await?.state.session;
        let changes = page.items.into_iter().map(|event| history::change(session, event)).collect::<Result<_, _>>()?;
        Ok(Response::new(ListChangesResponse { changes, next_page_token: page.next_token }))
    }

    async fn watch_session(&self, request: Request<WatchSessionRequest>) -> Reply<Self::WatchSessionStream> {
        let records = self.store.watch(&Caller::of(&request), &request.get_ref().session_id).await?;
        Ok(Response::new(
            records.map_ok(|record| WatchSessionResponse { session: Some(view::session(&record)) }).boxed(),
        ))
    }

    async fn get_lane(&self, request: Request<GetLaneRequest>) -> Reply<GetLaneResponse> {
        let record = self.store.on_lane(self.lanes.check("lane", request.get_ref().lane)?).await?;
        Ok(Response::new(GetLaneResponse { session: record.as_deref().map(view::session) }))
    }

    async fn watch_lane(&self, request: Request<WatchLaneRequest>) -> Reply<Self::WatchLaneStream> {
        let records = self.store.watch_lane(self.lanes.check("lane", request.get_ref().lane)?).await?;
        Ok(Response::new(
            records.map_ok(|record| WatchLaneResponse { session: record.as_deref().map(view::session) }).boxed(),
        ))
    }

    async fn get_overview(&self, request: Request<GetOverviewRequest>) -> Reply<GetOverviewResponse> {
        let mut overseer = self.overseer(&request.get_ref().lanes, request.get_ref().best_since)?;
        let overview = overseer.look(&self.store.all_open().await?).await?;
        Ok(Response::new(GetOverviewResponse { overview: Some(overview) }))
    }

    async fn watch_overview(&self, request: Request<WatchOverviewRequest>) -> Reply<Self::WatchOverviewStream> {
        let mut overseer = self.overseer(&request.get_ref().lanes, request.get_ref().best_since)?;
        let states = self.store.watch_open().await?;
        let overviews = try_stream! {
            for await open in states {
                yield WatchOverviewResponse { overview: Some(overseer.look(&open?).await?) };
            }
        };
        Ok(Response::new(without_repeats(overviews)))
    }
}
