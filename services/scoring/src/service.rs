//! `boliche.scoring.v1.ScoringService`.

use boliche_proto::scoring::v1::{
    BatchScoreFramesRequest, BatchScoreFramesResponse, GameResult, ScoreFramesRequest, ScoreFramesResponse,
    game_result::Outcome,
    scoring_service_server::{ScoringService, ScoringServiceServer},
};
use boliche_runtime::{App, MAX_MESSAGE_BYTES, invalid};
use prost::Message;
use tonic::{Request, Response, Status};

use crate::wire::{request, view};

const MAX_BATCH_GAMES: usize = 10_000;

/// The scoring service, ready to be served.
pub fn app() -> App {
    App::builder("scoring").host(ScoringServiceServer::new(Scoring)).build()
}

struct Scoring;

#[tonic::async_trait]
impl ScoringService for Scoring {
    async fn score_frames(
        &self,
        request: Request<ScoreFramesRequest>,
    ) -> Result<Response<ScoreFramesResponse>, Status> {
        let game =
            request::game(request.get_ref()).map_err(|error| invalid(error.field, &error.reason, error.message))?;
        Ok(Response::new(ScoreFramesResponse { scorecard: Some(view::scorecard(&game, request.get_ref(), false)) }))
    }

    async fn batch_score_frames(
        &self,
        request: Request<BatchScoreFramesRequest>,
    ) -> Result<Response<BatchScoreFramesResponse>, Status> {
        score_batch(request.get_ref()).map(Response::new)
    }
}

fn score_batch(batch: &BatchScoreFramesRequest) -> Result<BatchScoreFramesResponse, Status> {
    let count = batch.games.len();
    if count > MAX_BATCH_GAMES {
        let message = format!("the batch has {count} games, but the limit is 10,000; split it");
        return Err(invalid("games", "BATCH_TOO_LARGE", message));
    }
    let mut results = Vec::with_capacity(count);
    let mut reply_bytes = 0;
    for asked in &batch.games {
        let outcome = match request::game(asked) {
            Ok(game) => Outcome::Scorecard(view::scorecard(&game, asked, batch.totals_only)),
            Err(error) => Outcome::Error(error),
        };
        let result = GameResult { outcome: Some(outcome) };
        // In the reply, a result follows a one-byte tag and its length.
        let bytes = result.encoded_len();
        reply_bytes += 1 + prost::length_delimiter_len(bytes) + bytes;
        if reply_bytes > MAX_MESSAGE_BYTES {
            let fitting = results.len();
            let message = format!(
                "the reply would pass the limit of 4 MiB after {fitting} games; split the batch, or set totals_only"
            );
            return Err(invalid("games", "REPLY_TOO_LARGE", message));
        }
        results.push(result);
    }
    Ok(BatchScoreFramesResponse { results })
}
