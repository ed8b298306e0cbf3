//! From a game to its scorecard.

use boliche_proto::scoring::v1::{self as wire, Scorecard};

use crate::{Frame, Game, Mark, Pins, ScoredBall, rules::FRAMES};

impl From<&Game> for Scorecard {
    fn from(game: &Game) -> Self {
        let mut frames = Vec::with_capacity(FRAMES.into());
        frames.extend(game.frames().map(frame));
        Self { frames, text: game.text(), notation: game.notation(), next_ball: next_ball(game), ..totals(game) }
    }
}

/// The part of a scorecard that takes no allocation.
pub(super) fn totals(game: &Game) -> Scorecard {
    let (total, complete) = (game.total(), game.is_complete());
    Scorecard {
        total: total.into(),
        complete,
        max_possible: if complete { total } else { game.max_possible() }.into(),
        perfect: game.is_perfect(),
        ..Scorecard::default()
    }
}

fn frame(frame: Frame<'_>) -> wire::Frame {
    wire::Frame {
        rolls: frame.balls.iter().map(|ball| ball.pins.into()).collect(),
        balls: frame.balls.iter().map(ball).collect(),
        score: frame.score.map(i32::from),
        cumulative: frame.cumulative.map(i32::from),
    }
}

fn ball(ball: &ScoredBall) -> wire::ScoredBall {
    wire::ScoredBall {
        pins: ball.pins.into(),
        mark: ball.mark.text().into_owned(),
        foul: ball.mark == Mark::Foul,
        split: ball.split,
        standing: numbers(ball.standing),
    }
}

fn next_ball(game: &Game) -> Option<wire::NextBall> {
    game.next_ball().map(|next| wire::NextBall {
        frame: next.frame().into(),
        ball: next.ball().into(),
        pins_standing: next.pins_standing().into(),
        standing: numbers(next.standing()),
        clearing_mark: next.clearing_mark().text().into_owned(),
        balls_per_frame: game.rules().discipline().balls_per_frame().into(),
    })
}

fn numbers(pins: Option<Pins>) -> Vec<i32> {
    pins.map(|pins| pins.numbers().map(i32::from).collect()).unwrap_or_default()
}
