//! Each player's statistics, summed over a session's games.

use boliche_proto::{
    lane::v1::Session,
    scoring::v1::{BatchScoreFramesRequest, Rules, ScoreFramesRequest, Statistics, game_result::Outcome},
};
use tonic::Status;

use super::{
    sheet::{Row, Sheet, as_bowled},
    text::Lang,
    visit::Visit,
};

#[derive(Default)]
pub(super) struct Figures {
    player_id: String,
    pub(super) name: String,
    /// The scratch scores of the finished games.
    scores: Vec<i32>,
    pub(super) sum: Statistics,
}

impl Figures {
    /// For those who have bowled, in order of their first games.
    pub(super) async fn of(visit: &Visit, session: &Session, sheets: &[Sheet]) -> Result<Vec<Self>, Status> {
        let rows = || sheets.iter().flat_map(|sheet| &sheet.rows).filter(|row| !row.card.frames.is_empty());
        let request = |row: &Row| ScoreFramesRequest {
            balls: row.balls().map(as_bowled).collect(),
            rules: Some(Rules { discipline: session.discipline, no_tap: row.line.no_tap }),
            with_statistics: true,
            ..Default::default()
        };
        let batch = BatchScoreFramesRequest { games: rows().map(request).collect(), totals_only: true };
        let results = visit.api().scoring().batch_score_frames(batch).await?.into_inner().results;

        let mut players = Vec::<Self>::new();
        for (row, result) in rows().zip(results) {
            let Some(Outcome::Scorecard(card)) = result.outcome else {
                return Err(Status::internal("a line that was scored is now refused"));
            };
            if players.iter().all(|player| player.player_id != row.line.player_id) {
                players.push(Self {
                    player_id: row.line.player_id.clone(),
                    name: row.line.name.clone(),
                    ..Self::default()
                });
            }
            for player in players.iter_mut().filter(|player| player.player_id == row.line.player_id) {
                player.scores.extend(card.complete.then_some(card.total));
                player.add(card.statistics.unwrap_or_default());
            }
        }
        Ok(players)
    }

    fn add(&mut self, game: Statistics) {
        let sum = &mut self.sum;
        sum.racks += game.racks;
        sum.strikes += game.strikes;
        sum.first_ball_pins += game.first_ball_pins;
        sum.spare_chances += game.spare_chances;
        sum.spares += game.spares;
        sum.single_pin_chances += game.single_pin_chances;
        sum.single_pin_spares += game.single_pin_spares;
        sum.split_chances += game.split_chances;
        sum.split_spares += game.split_spares;
        sum.open_frames += game.open_frames;
    }

    /// Rounded down, as bowlers do.
    pub(super) fn average(&self) -> Option<i32> {
        self.scores.iter().sum::<i32>().checked_div(i32::try_from(self.scores.len()).ok()?)
    }
}

impl Lang {
    /// What a ball at a fresh rack takes on average, to one decimal.
    pub(super) fn first_ball_of(self, sum: &Statistics) -> String {
        let (pins, racks) = (i64::from(sum.first_ball_pins), i64::from(sum.racks));
        let tenths = (20 * pins + racks).checked_div(2 * racks).unwrap_or(0);
        self.with_tenths(tenths / 10, tenths % 10)
    }
}
