//! Short ways with bowlers, and their figures worked out afresh from the lanes' stored balls.

use std::{collections::BTreeMap, time::Instant};

use boliche_proto::{
    bowler::v1::{bowler_service_client::BowlerServiceClient, *},
    lane::v1::{self as lane, GetGameRequest, ListSessionsRequest, NewPlayer},
    scoring::v1::{scoring_service_client::ScoringServiceClient, *},
};
use tonic::transport::Channel;

use super::{Lanes, WAIT_LIMIT, retried, until};

pub(crate) type Bowlers = BowlerServiceClient<Channel>;

/// The new bowler's id.
pub(crate) async fn new_bowler(client: &Bowlers, name: &str) -> String {
    let request =
        CreateBowlerRequest { name: name.into(), request_id: uuid::Uuid::new_v4().to_string(), ..Default::default() };
    retried(async || client.clone().create_bowler(request.clone()).await).await.unwrap().into_inner().bowler.unwrap().id
}

pub(crate) fn linked(name: &str, bowler_id: &str) -> NewPlayer {
    NewPlayer { name: name.into(), bowler_id: bowler_id.into(), ..Default::default() }
}

/// Waits until these bowlers' figures, in every discipline, equal a fresh computation from the stored balls. Returns the
/// number of games that they count. The gateway must need no token, and the bowling must have stopped.
pub(crate) async fn figures_equal_the_balls(gateway: Channel, bowler_ids: &[&str]) -> i32 {
    let (lines, client, mut games) = (linked_lines(&gateway).await, Bowlers::new(gateway), 0);
    for &bowler_id in bowler_ids {
        let request = GetBowlerRequest { bowler_id: bowler_id.into() };
        let bowler = retried(async || client.clone().get_bowler(request.clone()).await).await.unwrap();
        let Bowler { id, merged_ids, .. } = bowler.into_inner().bowler.unwrap();
        let theirs = || lines.iter().filter(|line| line.bowler_id == id || merged_ids.contains(&line.bowler_id));
        for discipline in (1..).take_while(|&number| Discipline::try_from(number).is_ok()) {
            let expected = afresh(discipline, theirs().filter(|line| line.discipline == discipline).collect());
            let filter = Some(Filter { discipline, ..Default::default() });
            let (request, began) = (GetFiguresRequest { bowler_id: id.clone(), filter, max_leaves: 0 }, Instant::now());
            until("the bowler's figures have caught up", async || {
                let reply = retried(async || client.clone().get_figures(request.clone()).await).await.unwrap();
                let mut figures = Figures { trend: None, ..reply.into_inner().figures.unwrap() };
                figures.leaves.sort_by_key(|leave| leave.standing.clone());
                assert!(figures == expected || began.elapsed() < WAIT_LIMIT / 2, "{figures:?} is not {expected:?}");
                figures == expected
            })
            .await;
            games += expected.games;
        }
    }
    games
}

struct Line {
    bowler_id: String,
    discipline: i32,
    /// The session, the player and the game.
    place: (String, String, i32),
    no_tap: bool,
    card: Scorecard,
}

/// The finished ones, each scored again.
async fn linked_lines(gateway: &Channel) -> Vec<Line> {
    let (mut lanes, mut scoring) = (Lanes::new(gateway.clone()), ScoringServiceClient::new(gateway.clone()));
    let (mut lines, mut request) = (Vec::new(), ListSessionsRequest::default());
    loop {
        let page = retried(async || lanes.list_sessions(request.clone()).await).await.unwrap().into_inner();
        for summary in &page.sessions {
            let asked = lane::GetSessionRequest { session_id: summary.id.clone() };
            let session = retried(async || lanes.get_session(asked.clone()).await).await.unwrap().into_inner().session;
            let discipline = session.unwrap().discipline.max(Discipline::TenPin.into());
            for game in 1..=summary.game_count {
                let asked = GetGameRequest { session_id: summary.id.clone(), game };
                let read = retried(async || lanes.get_game(asked.clone()).await).await.unwrap().into_inner().game;
                for line in read.unwrap().lines.into_iter().filter(|line| !line.bowler_id.is_empty()) {
                    let asked = scored_again(&line, discipline);
                    let card = retried(async || scoring.score_frames(asked.clone()).await).await.unwrap();
                    let (card, place) =
                        (card.into_inner().scorecard.unwrap(), (summary.id.clone(), line.player_id, game));
                    let (bowler_id, no_tap) = (line.bowler_id, line.no_tap > 0);
                    lines.extend(card.complete.then_some(Line { bowler_id, discipline, place, no_tap, card }));
                }
            }
        }
        if page.next_page_token.is_empty() {
            return lines;
        }
        request.page_token = page.next_page_token;
    }
}

fn scored_again(line: &lane::Line, discipline: i32) -> ScoreFramesRequest {
    let balls = line.scorecard.iter().flat_map(|card| &card.frames).flat_map(|frame| frame.balls.clone());
    let balls = balls.map(|ScoredBall { pins, foul, standing, split, .. }| Ball {
        pins: (pins > 0 || !foul).then_some(pins),
        foul,
        standing,
        split,
        cleared: false,
    });
    let rules = Some(Rules { discipline, no_tap: line.no_tap });
    ScoreFramesRequest { balls: balls.collect(), rules, with_statistics: true, ..Default::default() }
}

fn afresh(discipline: i32, all: Vec<&Line>) -> Figures {
    let (no_tap, plain): (Vec<_>, Vec<_>) = all.into_iter().partition(|line| line.no_tap);
    let scores = BTreeMap::from_iter(plain.iter().map(|line| (line.place.clone(), line.card.total)));
    let series = scores.keys().filter_map(|(session, player, first)| {
        (0..3).map(|later| scores.get(&(session.clone(), player.clone(), first + later))).sum::<Option<i32>>()
    });
    let count = |number: usize| i32::try_from(number).unwrap();
    let (games, pins, leaves) = (count(plain.len()), scores.values().sum::<i32>(), leaves(&plain));
    macro_rules! summed {
        ($($field:ident)*) => {
            Statistics { $($field: plain.iter().map(|line| line.card.statistics.unwrap().$field).sum(),)* }
        };
    }
    Figures {
        discipline,
        games,
        pins,
        average: pins / games.max(1),
        high_game: scores.values().copied().max().unwrap_or(0),
        high_series: series.max().unwrap_or(0),
        statistics: Some(
            summed!(racks strikes first_ball_pins spare_chances spares single_pin_chances single_pin_spares
            split_chances split_spares open_frames),
        ),
        no_tap_games: count(no_tap.len()),
        leave_count: count(leaves.len()),
        leaves,
        trend: None,
    }
}

fn leaves(lines: &[&Line]) -> Vec<Leave> {
    let mut leaves = BTreeMap::<_, Leave>::new();
    for frame in lines.iter().flat_map(|line| &line.card.frames) {
        let mut fresh = true;
        for [ball, next] in frame.balls.array_windows() {
            if fresh && ball.pins > 0 && !ball.standing.is_empty() {
                let new = Leave { standing: ball.standing.clone(), split: ball.split, chances: 0, spares: 0 };
                let leave = leaves.entry(ball.standing.clone()).or_insert(new);
                (leave.chances, leave.spares) = (leave.chances + 1, leave.spares + i32::from(next.mark == "/"));
            }
            fresh = ["X", "/"].contains(&ball.mark.as_str());
        }
    }
    leaves.into_values().collect()
}
