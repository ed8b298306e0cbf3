//! A league that bowls week after week on one pair, and what its standings must come to.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use boliche_proto::{lane::v1 as lane, league::v1::*};
use boliche_scoring::Game;
use rand::{RngExt, rngs::StdRng};
use tokio::time::sleep;

use super::{
    Lane,
    client::{Client, PAUSE},
    party::new_id,
};
use crate::{
    match_night::{doubles, pairing},
    support::{ball, rolls_of, until},
};

const WEEKS: i32 = 60;

pub(super) struct Night {
    league_id: String,
    /// As it was before any match.
    season: Season,
    /// One for each week that was bowled.
    pub(super) sessions: Vec<String>,
}

/// Bowls on `pair` and the lane after it until that closes. `bowler_ids` are those of the four who bowl.
pub(super) async fn bowl(
    client: Arc<Client>,
    pair: Arc<Lane>,
    bowler_ids: Vec<String>,
    mut random: StdRng,
) -> Vec<Night> {
    let (mut season, mut nights) = (doubles(1), Vec::new());
    season.bowlers.iter_mut().zip(bowler_ids).for_each(|(bowler, id)| bowler.bowler_id = Some(id));
    let week = |number| Week { number, matches: vec![pairing(pair.number, [1, 2])], ..Default::default() };
    season.weeks = (1..=WEEKS).map(week).collect();
    while !pair.closing.load(Relaxed) {
        let create = CreateLeagueRequest { season: Some(season.clone()), request_id: new_id(), ..Default::default() };
        let (league_id, mut sessions) = (client.call(&create).await.league.unwrap().id, Vec::new());
        for week in (1..=WEEKS).take_while(|_| !pair.closing.load(Relaxed)) {
            let (league_id, lane) = (league_id.clone(), pair.number);
            let start = StartMatchRequest { league_id, week, lane, request_id: new_id(), ..Default::default() };
            let session_id = client.call(&start).await.session_id;
            play(&client, &pair, &session_id, &mut random).await;
            sessions.push(session_id);
        }
        nights.push(Night { league_id, season: season.clone(), sessions });
    }
    nights
}

async fn play(client: &Client, pair: &Lane, id: &str, random: &mut StdRng) {
    if random.random_bool(0.3) {
        let (session_id, player_id, request_id) = (id.into(), "p4".into(), new_id());
        client
            .call(&lane::UpdatePlayerRequest {
                session_id,
                player_id,
                away: Some(true),
                request_id,
                ..Default::default()
            })
            .await;
    }
    let mut session = client.call(&lane::GetSessionRequest { session_id: id.into() }).await.session.unwrap();
    loop {
        let (lines, mut lanes) = (session.game.unwrap().lines, session.fixture.unwrap().lanes);
        lanes.rotate_left(random.random_range(0..2));
        let up =
            lanes.iter().find_map(|it| Some((it.number, lines.iter().find(|line| line.player_id == it.up_player_id)?)));
        let Some((lane, line)) = up else { break };
        let standing = line.scorecard.as_ref().unwrap().next_ball.as_ref().unwrap().pins_standing;
        let ball = Some(ball(if random.random_bool(0.6) { standing } else { random.random_range(0..=standing) }));
        let roll = lane::RecordRollRequest { lane, ball, request_id: new_id(), ..Default::default() };
        session = client.call(&roll).await.session.unwrap();
        pair.balls.fetch_add(1, Relaxed);
        sleep(PAUSE / 2).await;
    }
    let (session_id, player_id, balls, request_id) = (id.into(), "p1".into(), vec![ball(1), ball(2)], new_id());
    client
        .call(&lane::CorrectFrameRequest { session_id, player_id, frame: 1, balls, request_id, ..Default::default() })
        .await;
    client.call(&lane::CloseSessionRequest { session_id: id.into(), request_id: new_id(), ..Default::default() }).await;
}

impl Night {
    pub(super) async fn has_the_standings_of_the_stored_balls(&self, client: &Client) {
        let mut season = self.season.clone();
        for (week, id) in season.weeks.iter_mut().zip(&self.sessions) {
            let game = client.read(&lane::GetGameRequest { session_id: id.clone(), game: 1 }).await.game.unwrap();
            let line = |(line, frames): (&lane::Line, Vec<Vec<i32>>)| {
                let pins = Game::from_rolls(Default::default(), &frames.concat()).unwrap().total().into();
                let kind = if frames.is_empty() { ScoreKind::Absent } else { ScoreKind::Bowled };
                Line {
                    bowler: line.name.to_lowercase(),
                    games: vec![Score { pins, kind: kind.into() }],
                    ..Default::default()
                }
            };
            let lines = Vec::from_iter(game.lines.iter().zip(rolls_of(&game)).map(line));
            week.matches[0].sides.iter_mut().zip(lines.chunks(2)).for_each(|(side, lines)| side.lines = lines.into());
        }
        let afresh = client.read(&ScoreSeasonRequest { season: Some(season), view: None }).await.results.unwrap();
        let request = GetLeagueRequest { league_id: self.league_id.clone(), view: None };
        let results = async || client.read(&request).await.league.unwrap().results.unwrap();
        let closed =
            async || results().await.matches.iter().filter(|it| it.night.as_ref().is_some_and(|it| it.closed)).count();
        until("the league has heard of every match's end", async || closed().await == self.sessions.len()).await;
        let Results { standings, bowlers, .. } = results().await;
        assert_eq!((standings, bowlers), (afresh.standings, afresh.bowlers));
    }
}
