//! League matches on the lanes, through the gateway.

mod desk;
mod model;
mod outages;
mod pair;
mod screens;
mod secretary;

use boliche_proto::{
    lane::v1::{self as lane, Session, match_service_client::MatchServiceClient},
    league::v1::*,
};
use tonic::{Code, Status};

use crate::{
    league::{Stored, call},
    support::{Lanes, Server, ball, eventually, refused, until},
};

/// North, with Ana and Bia, meets South, with Caio and Davi, on lanes 1 and 2. All enter with 175, and so get 40. Rui is a
/// substitute with 200, who gets 18.
pub(crate) fn doubles(games: i32) -> Season {
    let bowler = |(name, team, average): (&str, i32, i32)| Bowler {
        key: name.to_lowercase(),
        name: name.into(),
        team,
        entering_average: Some(average),
        ..Default::default()
    };
    let bowlers = [("Ana", 1, 175), ("Bia", 1, 175), ("Caio", 2, 175), ("Davi", 2, 175), ("Rui", 0, 200)];
    Season {
        name: "Doubles".into(),
        rules: Some(Rules { team_size: Some(2), games: Some(games), ..Default::default() }),
        teams: (1..).zip(["North", "South"]).map(|(number, name)| Team { number, name: name.into() }).collect(),
        bowlers: bowlers.map(bowler).into(),
        weeks: vec![Week { number: 1, matches: vec![pairing(1, [1, 2])], ..Default::default() }],
    }
}

pub(crate) fn pairing(lane: i32, teams: [i32; 2]) -> Match {
    Match { lane, sides: teams.map(|team| Side { team, ..Default::default() }).into(), ..Default::default() }
}

/// The first match of a league's first week, on the lanes.
pub(crate) struct OnPair {
    pub(crate) league: Stored,
    pub(crate) lanes: Lanes,
    pub(crate) id: String,
}

impl OnPair {
    pub(crate) async fn start(server: &Server, season: Season) -> Self {
        Self::start_on(server, season, 1).await
    }

    pub(crate) async fn start_on(server: &Server, season: Season, on_lane: i32) -> Self {
        let league = Stored::create(server, season).await;
        let id =
            call!(league, start_match, StartMatchRequest { week: 1, lane: 1, on_lane: on_lane }).unwrap().session_id;
        Self { league, lanes: server.lanes(), id }
    }

    pub(crate) async fn session(&self) -> Session {
        let request = lane::GetSessionRequest { session_id: self.id.clone() };
        self.lanes.clone().get_session(request).await.unwrap().into_inner().session.unwrap()
    }

    pub(crate) async fn roll(&self, lane: i32, pins: i32) -> Result<Session, Status> {
        let request = lane::RecordRollRequest { lane, ball: Some(ball(pins)), ..Default::default() };
        Ok(self.lanes.clone().record_roll(request).await?.into_inner().session.unwrap())
    }

    /// Bowls out the game. The first side strikes, and the second takes `pins` and then none.
    pub(crate) async fn finish_game(&self, pins: i32) {
        let mut session = self.session().await;
        while let Some(up) = session.fixture.iter().flat_map(|it| &it.lanes).find(|up| !up.up_player_id.is_empty()) {
            let lines = &session.game.as_ref().unwrap().lines;
            let line = lines.iter().find(|line| line.player_id == up.up_player_id).unwrap();
            let is_first_side = session.fixture.as_ref().unwrap().sides[0].player_ids.contains(&line.player_id);
            let is_first_ball = line.scorecard.as_ref().unwrap().next_ball.as_ref().unwrap().ball == 1;
            let pins = if is_first_side { 10 } else { pins * i32::from(is_first_ball) };
            session = self.roll(up.number, pins).await.unwrap();
        }
    }

    pub(crate) async fn next_game(&self) {
        let request = lane::StartNextGameRequest { session_id: self.id.clone(), ..Default::default() };
        self.lanes.clone().start_next_game(request).await.unwrap();
    }

    async fn set_away(&self, player_id: &str, away: bool) {
        let (session_id, player_id) = (self.id.clone(), player_id.to_owned());
        let request = lane::UpdatePlayerRequest { session_id, player_id, away: Some(away), ..Default::default() };
        self.lanes.clone().update_player(request).await.unwrap();
    }

    async fn correct(&self, player_id: &str, game: i32, frame: i32, pins: &[i32]) {
        let (session_id, player_id, balls) =
            (self.id.clone(), player_id.into(), pins.iter().copied().map(ball).collect());
        let request = lane::CorrectFrameRequest { session_id, player_id, game, frame, balls, ..Default::default() };
        self.lanes.clone().correct_frame(request).await.unwrap();
    }

    pub(crate) async fn substitute(
        &self,
        server: &Server,
        player_id: &str,
        name: &str,
        from_next_game: bool,
    ) -> Session {
        let request = lane::SubstitutePlayerRequest {
            session_id: self.id.clone(),
            player_id: player_id.into(),
            substitute: Some(lane::NewPlayer { name: name.into(), ..Default::default() }),
            from_next_game,
            ..Default::default()
        };
        server.control().substitute_player(request).await.unwrap().into_inner().session.unwrap()
    }

    async fn close(&self) {
        let request = lane::CloseSessionRequest { session_id: self.id.clone(), ..Default::default() };
        self.lanes.clone().close_session(request).await.unwrap();
    }

    async fn result(&self) -> MatchResult {
        self.league.get().await.results.unwrap().matches.remove(0)
    }

    /// Waits until the league has these scratch games, line by line.
    pub(crate) async fn comes_to(&self, expected: &[&[i32]]) -> MatchResult {
        eventually(&format!("the league has {expected:?}"), async || {
            let reply = call!(self.league, get_league, GetLeagueRequest {}).ok()?;
            let result = reply.league.unwrap().results.unwrap().matches.remove(0);
            let games = result.sides.iter().flat_map(|side| &side.lines).map(|line| &line.games[..]);
            games.eq(expected.iter().copied()).then(|| result.clone())
        })
        .await
    }

    pub(crate) async fn handicaps_become(&self, expected: [i32; 4]) {
        let handicaps = async || self.session().await.game.unwrap().lines.iter().map(|line| line.handicap).eq(expected);
        until(&format!("the lanes have the handicaps {expected:?}"), handicaps).await;
    }
}

fn code(reason: &str) -> (Code, String) {
    (Code::FailedPrecondition, reason.into())
}
