//! Asks the scoring service. No scoring rule is known on this side.

use std::sync::Arc;

use boliche_journal::Damage;
use boliche_proto::scoring::v1::{
    BatchScoreFramesRequest, GameError, Rules, ScoreFramesRequest, Scorecard, game_result::Outcome,
    scoring_service_client::ScoringServiceClient,
};
use boliche_runtime::{Channel, invalid};
use tonic::Status;

use crate::rules::{Ball, Discipline, NoTap, Progress};

pub(crate) struct Scorer(ScoringServiceClient<Channel>);

/// How much of a scorecard to ask for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Whole,
    /// Enough to tell who bowls the next ball of a batch, at half the cost.
    Progress,
}

pub(crate) enum ScoreError {
    Impossible(GameError),
    Failed(Status),
}

impl Scorer {
    pub(crate) fn new(scoring: Channel) -> Self {
        Self(ScoringServiceClient::new(scoring))
    }

    /// A scorecard for each game, in one call.
    pub(crate) async fn score(
        &self,
        games: Vec<ScoreFramesRequest>,
        detail: Detail,
    ) -> Result<Vec<Scorecard>, ScoreError> {
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let reply = self
            .0
            .clone()
            .batch_score_frames(BatchScoreFramesRequest { games, totals_only: detail == Detail::Progress })
            .await;
        let cards =
            reply.map_err(ScoreError::Failed)?.into_inner().results.into_iter().map(|result| match result.outcome {
                Some(Outcome::Scorecard(card)) => Ok(card),
                Some(Outcome::Error(error)) => Err(ScoreError::Impossible(error)),
                None => Err(ScoreError::Impossible(GameError::default())),
            });
        cards.collect()
    }

    pub(crate) async fn check_no_tap(&self, discipline: Discipline, no_tap: NoTap, field: &str) -> Result<(), Status> {
        let games = (no_tap != NoTap::NONE).then(|| request(discipline, no_tap, []));
        self.score(games.into_iter().collect(), Detail::Progress)
            .await
            .map(drop)
            .map_err(|error| error.blame(|_| field.to_owned()))
    }
}

impl ScoreError {
    /// Blames a field of the caller's request, given the index of the line's ball that is at fault.
    pub(crate) fn blame(self, field: impl FnOnce(usize) -> String) -> Status {
        match self {
            Self::Impossible(error) => {
                let index = error.field.split(['[', ']']).nth(1).and_then(|index| index.parse().ok());
                invalid(field(index.unwrap_or(0)), &error.reason, error.message)
            }
            Self::Failed(status) => status,
        }
    }
}

/// Balls that no request is to blame for were possible when they were stored.
impl From<ScoreError> for boliche_journal::Error {
    fn from(error: ScoreError) -> Self {
        match error {
            ScoreError::Impossible(error) => Damage::new(error.message).into(),
            ScoreError::Failed(status) => Self::Dependency(Arc::new(status)),
        }
    }
}

pub(crate) fn request<'a>(
    discipline: Discipline,
    no_tap: NoTap,
    balls: impl IntoIterator<Item = &'a Ball>,
) -> ScoreFramesRequest {
    let balls = balls.into_iter().cloned().map(Into::into).collect();
    ScoreFramesRequest {
        balls,
        rules: Some(Rules { discipline: discipline.get(), no_tap: no_tap.get() }),
        with_next_ball: true,
        ..Default::default()
    }
}

/// A scorecard of totals does not say how many frames a complete game has, so the caller gives those that are begun.
pub(crate) fn progress(card: &Scorecard, frames_begun: usize) -> Progress {
    let mid_frame = card.next_ball.as_ref().is_some_and(|next| next.ball > 1);
    let in_play = card.next_ball.as_ref().and_then(|next| usize::try_from(next.frame).ok());
    let finished_frames = in_play.map_or(frames_begun, |frame| frame.saturating_sub(1));
    let Scorecard { total: scratch, complete, perfect, .. } = *card;
    Progress { scratch, min_possible: card.min_possible(), finished_frames, mid_frame, complete, perfect }
}
