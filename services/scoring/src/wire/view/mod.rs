//! From a game to its scorecard.

mod layout;

use boliche_proto::scoring::v1::{self as api, ScoreFramesRequest, Scorecard};

use self::layout::layout;
use crate::{Ball, Frame, Game, Pins, ScoredBall, Statistics, rules::FRAMES};

#[inline]
pub(crate) fn scorecard(game: &Game, request: &ScoreFramesRequest, totals_only: bool) -> Scorecard {
    let mut card = if totals_only { totals(game, game.total().into()) } else { game.into() };
    if totals_only && request.with_next_ball {
        card.next_ball = next_ball(game);
    }
    if request.with_statistics {
        card.statistics = Some(game.statistics().into());
    }
    if request.with_layout {
        card.layout = Some(layout(game.rules()));
    }
    if request.with_min_possible {
        let mut worst = game.clone();
        while worst.roll(Ball::new(0)).is_ok() {}
        card.min_possible = Some(worst.total().into());
    }
    card
}

impl From<&Game> for Scorecard {
    fn from(game: &Game) -> Self {
        let mut frames = Vec::with_capacity(FRAMES.into());
        frames.extend(game.frames().map(frame));
        let total = frames.iter().rev().find_map(|frame: &api::Frame| frame.cumulative).unwrap_or(0);
        Self { frames, text: game.text(), notation: game.notation(), next_ball: next_ball(game), ..totals(game, total) }
    }
}

/// The part of a scorecard that takes no allocation.
fn totals(game: &Game, total: i32) -> Scorecard {
    let complete = game.is_complete();
    Scorecard {
        total,
        complete,
        max_possible: if complete { total } else { game.max_possible().into() },
        perfect: game.is_perfect(),
        ..Scorecard::default()
    }
}

fn frame(frame: Frame<'_>) -> api::Frame {
    api::Frame {
        rolls: frame.balls.iter().map(|ball| ball.pins.into()).collect(),
        balls: frame.balls.iter().map(ball).collect(),
        score: frame.score.map(|score| i32::from(score) - i32::from(frame.deficit)),
        cumulative: frame.cumulative.map(i32::from),
    }
}

fn ball(ball: &ScoredBall) -> api::ScoredBall {
    api::ScoredBall {
        pins: ball.pins.into(),
        mark: ball.text().into_owned(),
        foul: ball.foul,
        split: ball.split,
        standing: numbers(ball.standing),
    }
}

fn next_ball(game: &Game) -> Option<api::NextBall> {
    game.next_ball().map(|next| api::NextBall {
        frame: next.frame().into(),
        ball: next.ball().into(),
        pins_standing: next.pins_standing().into(),
        standing: numbers(next.standing()),
        clearing_mark: next.clearing_mark().text().into_owned(),
        balls_per_frame: game.rules().discipline().balls_per_frame().into(),
        impossible_counts: (1..next.pins_standing()).filter(|&pins| !next.can_count(pins)).map(i32::from).collect(),
    })
}

fn numbers(pins: Option<Pins>) -> Vec<i32> {
    let Some(pins) = pins.filter(|&pins| pins != Pins::NONE) else { return Vec::new() };
    let mut numbers = Vec::with_capacity(pins.count().into());
    numbers.extend(pins.numbers().map(i32::from));
    numbers
}

impl From<Statistics> for api::Statistics {
    fn from(figures: Statistics) -> Self {
        let narrow = |count: u64| i32::try_from(count).unwrap_or(i32::MAX);
        Self {
            racks: narrow(figures.racks),
            strikes: narrow(figures.strikes),
            first_ball_pins: narrow(figures.first_ball_pins),
            spare_chances: narrow(figures.spare_chances),
            spares: narrow(figures.spares),
            single_pin_chances: narrow(figures.single_pin_chances),
            single_pin_spares: narrow(figures.single_pin_spares),
            split_chances: narrow(figures.split_chances),
            split_spares: narrow(figures.split_spares),
            open_frames: narrow(figures.open_frames),
        }
    }
}

/// The ball to send so that it is scored this way.
impl From<ScoredBall> for api::Ball {
    fn from(ScoredBall { pins, foul, split, standing, .. }: ScoredBall) -> Self {
        Self { pins: Some(pins.into()), foul, standing: numbers(standing), split, cleared: false }
    }
}
