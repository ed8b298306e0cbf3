//! Simulated regulars. Each comes with half a year of games, which are part of their own record, and go when it does.

use boliche_proto::{
    bowler::v1::{bowler_service_client::BowlerServiceClient, *},
    scoring::v1::{
        BatchScoreFramesRequest, ScoreFramesRequest, Scorecard, game_result::Outcome,
        scoring_service_client::ScoringServiceClient,
    },
};
use boliche_runtime::Channel;
use jiff::Timestamp;
use tonic::Status;

use super::{bowler::Skill, request_id, retry};

const NAMES: [&str; 6] = ["Célia Prado", "João Batista", "Kenji Tanaka", "Beatriz Nunes", "Otávio Lima", "Tainá Alves"];
const WEEKS: i64 = 26;
const GAMES_A_NIGHT: i64 = 3;
const WEEK_SECONDS: i64 = 7 * 24 * 60 * 60;
const GAME_SECONDS: i64 = 40 * 60;

/// Removes those of an earlier run; then adds new ones, if `playing`.
pub(super) async fn renew(bowlers: Channel, scoring: Channel, playing: bool) {
    let (bowlers, scoring) = (BowlerServiceClient::new(bowlers), ScoringServiceClient::new(scoring));
    retry(|| clear(bowlers.clone())).await.ok();
    for name in NAMES.into_iter().filter(|_| playing) {
        let Ok(demo_games) = retry(|| history(scoring.clone(), Skill::of(name))).await else { return };
        let regular = CreateBowlerRequest { name: name.into(), demo: true, demo_games, request_id: request_id() };
        retry(|| async { bowlers.clone().create_bowler(regular.clone()).await }).await.ok();
    }
}

async fn clear(mut bowlers: BowlerServiceClient<Channel>) -> Result<(), Status> {
    loop {
        let demos = ListBowlersRequest { only_demo: true, ..Default::default() };
        let page = bowlers.list_bowlers(demos).await?.into_inner();
        for regular in page.bowlers {
            bowlers.remove_bowler(RemoveBowlerRequest { bowler_id: regular.id, ..Default::default() }).await?;
        }
        if page.next_page_token.is_empty() {
            return Ok(());
        }
    }
}

async fn history(mut scoring: ScoringServiceClient<Channel>, skill: Skill) -> Result<Vec<DemoGame>, Status> {
    let now = Timestamp::now().as_second();
    let nights = (1..=WEEKS).rev().map(|weeks_ago| now - weeks_ago * WEEK_SECONDS);
    let times =
        Vec::from_iter(nights.flat_map(|night| (0..GAMES_A_NIGHT).map(move |game| night + game * GAME_SECONDS)));
    let mut games = vec![ScoreFramesRequest { with_statistics: true, ..Default::default() }; times.len()];
    // Every game gets its next ball in each round, so there are as many calls as a game has balls.
    loop {
        let batch = BatchScoreFramesRequest { games: games.clone(), totals_only: false };
        let results = scoring.batch_score_frames(batch).await?.into_inner().results;
        let cards = Vec::from_iter(results.into_iter().map(|result| match result.outcome {
            Some(Outcome::Scorecard(card)) => card,
            _ => Scorecard::default(),
        }));
        if cards.iter().all(|card| card.next_ball.is_none()) {
            let dated = |(card, seconds)| DemoGame {
                scorecard: Some(card),
                finish_time: Some(prost_types::Timestamp { seconds, nanos: 0 }),
            };
            return Ok(cards.into_iter().zip(times).map(dated).collect());
        }
        for (game, card) in games.iter_mut().zip(cards) {
            game.balls.extend(card.next_ball.map(|next| skill.bowl(&next)));
        }
    }
}
