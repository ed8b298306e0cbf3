//! Somebody else's program, written against `boliche-proto` and `boliche-scoring` as they were first released. It must
//! compile and pass unchanged, so add to it, but never mend it.

#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use boliche_proto::{
    lane::v1::{
        self as lane, lane_session_service_client::LaneSessionServiceClient,
        lane_session_service_server::LaneSessionServiceServer,
    },
    scoring::v1::{
        self as scoring,
        scoring_service_client::ScoringServiceClient,
        scoring_service_server::{ScoringService, ScoringServiceServer},
    },
};
use boliche_scoring::{Ball, Cause, Discipline, Game, Mark, Pins, Rules, score_game};
use tonic::{
    Code, Request, Response, Status,
    transport::{Server, server::TcpIncoming},
};

/// A scoring service of its own, on the library.
struct Totals;

#[tonic::async_trait]
impl ScoringService for Totals {
    async fn score_frames(
        &self,
        request: Request<scoring::ScoreFramesRequest>,
    ) -> Result<Response<scoring::ScoreFramesResponse>, Status> {
        let game = Game::from_rolls(Rules::default(), &request.get_ref().rolls);
        let game = game.map_err(|error| Status::invalid_argument(error.to_string()))?;
        let card = scoring::Scorecard { total: game.total().into(), text: game.text(), ..Default::default() };
        Ok(Response::new(scoring::ScoreFramesResponse { scorecard: Some(card) }))
    }

    async fn batch_score_frames(
        &self,
        _: Request<scoring::BatchScoreFramesRequest>,
    ) -> Result<Response<scoring::BatchScoreFramesResponse>, Status> {
        Err(Status::unimplemented("one game at a time"))
    }
}

/// A stand-in for the lanes, such as a user's own tests would have.
struct ClosedForTheNight;

macro_rules! closed {
    ($($method:ident($request:ident) -> $reply:ty;)*) => {
        #[tonic::async_trait]
        impl lane::lane_session_service_server::LaneSessionService for ClosedForTheNight {
            type WatchSessionStream = tonic::codegen::BoxStream<lane::WatchSessionResponse>;
            type WatchLaneStream = tonic::codegen::BoxStream<lane::WatchLaneResponse>;
            type WatchOverviewStream = tonic::codegen::BoxStream<lane::WatchOverviewResponse>;

            $(async fn $method(&self, _: Request<lane::$request>) -> Result<Response<$reply>, Status> {
                Err(Status::unavailable("closed for the night"))
            })*
        }
    };
}

closed! {
    open_session(OpenSessionRequest) -> lane::OpenSessionResponse;
    record_roll(RecordRollRequest) -> lane::RecordRollResponse;
    undo_roll(UndoRollRequest) -> lane::UndoRollResponse;
    correct_frame(CorrectFrameRequest) -> lane::CorrectFrameResponse;
    add_player(AddPlayerRequest) -> lane::AddPlayerResponse;
    update_player(UpdatePlayerRequest) -> lane::UpdatePlayerResponse;
    remove_player(RemovePlayerRequest) -> lane::RemovePlayerResponse;
    start_next_game(StartNextGameRequest) -> lane::StartNextGameResponse;
    set_games_bought(SetGamesBoughtRequest) -> lane::SetGamesBoughtResponse;
    move_session(MoveSessionRequest) -> lane::MoveSessionResponse;
    close_session(CloseSessionRequest) -> lane::CloseSessionResponse;
    get_session(GetSessionRequest) -> lane::GetSessionResponse;
    get_game(GetGameRequest) -> lane::GetGameResponse;
    list_sessions(ListSessionsRequest) -> lane::ListSessionsResponse;
    list_changes(ListChangesRequest) -> lane::ListChangesResponse;
    watch_session(WatchSessionRequest) -> Self::WatchSessionStream;
    get_lane(GetLaneRequest) -> lane::GetLaneResponse;
    watch_lane(WatchLaneRequest) -> Self::WatchLaneStream;
    get_overview(GetOverviewRequest) -> lane::GetOverviewResponse;
    watch_overview(WatchOverviewRequest) -> Self::WatchOverviewStream;
}

#[tokio::test]
async fn its_clients_call_its_servers() {
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", incoming.local_addr().unwrap());
    let scoring = Server::builder().add_service(ScoringServiceServer::new(Totals));
    tokio::spawn(scoring.add_service(LaneSessionServiceServer::new(ClosedForTheNight)).serve_with_incoming(incoming));

    let mut client = ScoringServiceClient::connect(url.clone()).await.unwrap();
    let request = scoring::ScoreFramesRequest { rolls: vec![10, 8, 1], ..Default::default() };
    let card = client.score_frames(request).await.unwrap().into_inner().scorecard.unwrap();
    assert_eq!((card.total, card.text.as_str()), (28, "[X], [8, 1]"));

    let ball = scoring::Ball { pins: Some(7), ..Default::default() };
    let request = lane::RecordRollRequest { lane: 1, ball: Some(ball), ..Default::default() };
    let refusal = LaneSessionServiceClient::connect(url).await.unwrap().record_roll(request).await.unwrap_err();
    assert_eq!(refusal.code(), Code::Unavailable);
}

#[test]
fn messages_keep_their_derived_traits() {
    let rules = scoring::Rules { no_tap: 9, ..Default::default() };
    assert_eq!(HashSet::from([rules, rules]).len(), 1);
    let player = lane::NewPlayer { name: "Ana".into(), ..Default::default() };
    assert_eq!(HashSet::from([player.clone(), player]).len(), 1);
    assert_eq!(HashSet::from([scoring::Ball::default(), scoring::Ball::default()]).len(), 1);
}

#[test]
fn the_library_scores_as_it_did() {
    assert_eq!(score_game(&[10; 12]).unwrap(), 300);
    assert_eq!(score_game(&[10]).unwrap_err().cause(), Cause::Unfinished);

    let mut game = Game::from_marks(Rules::new(Discipline::TenPin).with_no_tap(9).unwrap(), "X 7/").unwrap();
    game.roll(Ball::leaving(Pins::new([7, 10]).unwrap())).unwrap();
    assert_eq!((game.total(), game.max_possible(), game.notation().as_str()), (38, 268, "X 7/ S8"));
    assert_eq!(game.roll(Ball::new(3)).unwrap_err().ball_index(), Some(4));

    let next = game.next_ball().unwrap();
    assert_eq!((next.frame(), next.ball(), next.pins_standing(), next.clearing_mark()), (3, 2, 2, Mark::Spare));
    assert!(next.standing().unwrap().is_split());
    game.roll(Ball::foul()).unwrap();
    let frames: Vec<_> = game.frames().map(|frame| (frame.balls.len(), frame.score, frame.cumulative)).collect();
    assert_eq!(frames, [(1, Some(20), Some(20)), (2, Some(18), Some(38)), (2, Some(8), Some(46))]);
}
