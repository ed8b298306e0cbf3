//! Starting matches, and bowling on two lanes at once.

use boliche_proto::venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject};
use tonic_types::StatusExt;

use super::*;
use crate::support::{Party, with_token};

#[tokio::test]
async fn a_week_starts_where_it_can_and_names_the_lanes_that_are_in_the_way() {
    let (server, mut season) = (Server::start(&["--lanes", "9"]), doubles(1));
    season.teams.extend((3..=6).map(|number| Team { number, name: String::new() }));
    season.weeks[0].matches.extend([pairing(3, [3, 4]), pairing(5, [5, 6])]);
    let league = Stored::create(&server, season).await;
    Party::open(server.lanes(), 4, &["Zé"], &[]).await;
    server.control().block_lane(lane::BlockLaneRequest { lane: 5, ..Default::default() }).await.unwrap();

    let start_week =
        async || call!(league, start_week, StartWeekRequest { week: 1, request_id: "w".into() }).unwrap().results;
    let starts = start_week().await;
    let errors = Vec::from_iter(starts.iter().map(|start| match start.outcome.clone().unwrap() {
        start_result::Outcome::SessionId(_) => StartError::default(),
        start_result::Outcome::Error(error) => error,
    }));
    assert_eq!(Vec::from_iter(errors.iter().map(|error| &error.reason)), ["", "LANE_TAKEN", "LANE_BLOCKED"]);
    assert!(errors[1].message.starts_with("lane 4 ") && errors[2].message.starts_with("lane 5 "));
    assert_eq!(start_week().await, starts);

    let start =
        async |lane, on_lane| call!(league, start_match, StartMatchRequest { week: 1, lane: lane, on_lane: on_lane });
    assert_eq!(start(3, 0).await.unwrap_err().get_details_error_info().unwrap().metadata["lane"], "4");
    assert_eq!(refused(start(3, 8).await).1, "INVALID_LANE");
    assert_eq!(refused(start(3, 9).await).1, "LANE_NOT_FOUND");
    let (one, other) = tokio::join!(start(3, 7), start(3, 7));
    let StartMatchResponse { session_id: moved, reference } = one.unwrap();
    let points = server.leagues().get_match_points(GetMatchPointsRequest { reference }).await.unwrap();
    assert_eq!(points.into_inner().result.unwrap().lane, 3);
    assert_eq!(other.unwrap().session_id, moved);
    let again = start_result::Outcome::SessionId(start(1, 7).await.unwrap().session_id);
    assert_eq!(Some(again), starts[0].outcome, "it is under way already");
    for lane in [7, 8] {
        let found = server.lanes().get_lane(lane::GetLaneRequest { lane }).await.unwrap().into_inner();
        assert_eq!(found.session.unwrap().id, moved);
    }
    let night = league.get().await.results.unwrap().matches.remove(1).night.unwrap();
    assert_eq!((night.session_id, night.lane), (moved, 7));
}

#[tokio::test]
async fn two_keypads_bowl_at_once_and_each_is_refused_only_what_is_stale_on_its_own_lane() {
    let server = Server::start(&[]);
    let pair = OnPair::start(&server, doubles(1)).await;
    let roll = async |lane, revision| {
        let (session_id, ball, expected_revision) = (pair.id.clone(), Some(ball(3)), Some(revision));
        let request = lane::RecordRollRequest { session_id, lane, ball, expected_revision, ..Default::default() };
        server.lanes().record_roll(request).await.map(|reply| reply.into_inner().session.unwrap().revision)
    };
    let keypad = async |lane| {
        let mut revision = 1;
        for _ in 0..4 {
            revision = roll(lane, revision).await.unwrap();
        }
    };
    tokio::join!(keypad(1), keypad(2));
    assert_eq!(refused(roll(1, 1).await), (Code::Aborted, "STALE_REVISION".into()));
    assert_eq!(refused(roll(3, 9).await), code("NOT_ON_LANE"));
    assert_eq!(refused(roll(0, 9).await).1, "MISSING_LANE");

    pair.roll(2, 7).await.unwrap();
    let undone = server.lanes().undo_roll(lane::UndoRollRequest { lane: 1, ..Default::default() }).await.unwrap();
    let rolls = crate::support::rolls_of(&undone.into_inner().session.unwrap().game.unwrap());
    assert_eq!(rolls, [vec![vec![3, 3], vec![7]], vec![vec![3]], vec![vec![3, 3]], vec![vec![3, 3]]]);
}

#[tokio::test]
async fn a_match_is_moved_closed_and_resumed_and_its_corrections_still_arrive() {
    let server = Server::start(&["--lanes", "5"]);
    let mut pair = OnPair::start(&server, doubles(1)).await;
    pair.close().await;
    let again = call!(pair.league, start_match, StartMatchRequest { week: 1, lane: 1, practice: true }).unwrap();
    assert_ne!(std::mem::replace(&mut pair.id, again.session_id), pair.id, "nothing was bowled, so it starts afresh");

    let practice =
        lane::RecordRollRequest { lane: 1, ball: Some(ball(5)), request_id: "p".into(), ..Default::default() };
    server.lanes().record_roll(practice.clone()).await.unwrap();
    let begin = lane::SetPracticeRequest { session_id: pair.id.clone(), ..Default::default() };
    MatchServiceClient::new(server.channel()).set_practice(begin).await.unwrap();
    server.lanes().record_roll(practice).await.unwrap();

    let move_to = async |lane| {
        let request = lane::MoveSessionRequest { session_id: pair.id.clone(), lane, ..Default::default() };
        server.lanes().move_session(request).await
    };
    assert_eq!([refused(move_to(4).await).1, refused(move_to(5).await).1], ["INVALID_LANE", "LANE_NOT_FOUND"]);
    move_to(3).await.unwrap();
    pair.finish_game(5).await;
    pair.close().await;
    pair.comes_to(&[&[300], &[300], &[50], &[50]]).await;
    let again = call!(pair.league, start_match, StartMatchRequest { week: 1, lane: 1 }).unwrap();
    assert_eq!(again.session_id, pair.id, "it is not bowled twice");

    let resume = lane::ResumeSessionRequest { session_id: pair.id.clone(), ..Default::default() };
    pair.id = server.control().resume_session(resume).await.unwrap().into_inner().session.unwrap().id;
    pair.correct("p3", 1, 1, &[9, 0]).await;
    assert_eq!(pair.comes_to(&[&[300], &[300], &[54], &[50]]).await.night.unwrap().session_id, pair.id);
}

#[tokio::test]
async fn a_guest_bowls_and_brings_in_a_substitute_but_sets_no_figure() {
    const TOKEN: &str = "a-token-for-this-test";
    let server = Server::start(&["--staff-token", TOKEN]);
    let create = CreateLeagueRequest { season: Some(doubles(1)), ..Default::default() };
    let league = server.leagues().create_league(with_token(TOKEN, create)).await.unwrap().into_inner().league.unwrap();
    let start = StartMatchRequest { league_id: league.id, week: 1, lane: 1, ..Default::default() };
    assert_eq!(refused(server.leagues().start_match(start.clone()).await).0, Code::Unauthenticated);
    let id = server.leagues().start_match(with_token(TOKEN, start)).await.unwrap().into_inner().session_id;
    let ask = GetGuestKeyRequest { subject: Some(Subject::SessionId(id.clone())) };
    let key = server.venue().get_guest_key(with_token(TOKEN, ask)).await.unwrap().into_inner().guest_key;

    let ana = lane::UpdatePlayerRequest { session_id: id.clone(), player_id: "p1".into(), ..Default::default() };
    let changes = [
        lane::UpdatePlayerRequest { handicap: Some(90), ..ana.clone() },
        lane::UpdatePlayerRequest { average: Some(100), ..ana.clone() },
        lane::UpdatePlayerRequest { name: Some("Rui".into()), ..ana.clone() },
    ];
    for change in changes {
        let outcome = server.lanes().update_player(with_token(&key, change)).await;
        assert_eq!(refused(outcome), (Code::PermissionDenied, "GUEST_LIMITED".into()));
    }
    let substitute = Some(lane::NewPlayer { name: "rui".into(), ..Default::default() });
    let (session_id, player_id) = (id.clone(), "p2".into());
    let relief = lane::SubstitutePlayerRequest { session_id, player_id, substitute, ..Default::default() };
    server.control().substitute_player(with_token(&key, relief)).await.unwrap();
    let typed = lane::UpdatePlayerRequest { average: Some(120), ..ana };
    server.lanes().update_player(with_token(TOKEN, typed)).await.unwrap();
    let pair = OnPair { league: Stored { client: server.leagues(), id: String::new() }, lanes: server.lanes(), id };
    pair.handicaps_become([90, 18, 40, 40]).await;

    // The league is not published, so only the points are for all to see, and only while the match is open.
    let asked = GetMatchPointsRequest { reference: pair.session().await.fixture.unwrap().reference };
    let shown = server.leagues().get_match_points(asked.clone()).await.unwrap().into_inner();
    assert!(shown.substitute_names.is_empty() && shown.result.unwrap().sides.iter().all(|side| side.lines.is_empty()));
    let close = lane::CloseSessionRequest { session_id: pair.id.clone(), ..Default::default() };
    server.lanes().close_session(with_token(TOKEN, close)).await.unwrap();
    until("the points are private", async || server.leagues().get_match_points(asked.clone()).await.is_err()).await;
}
