//! From a request to a game, or to the reason why there is none.

use boliche_proto::scoring::v1::{self as api, GameError, ScoreFramesRequest};

use crate::{Ball, Cause, Discipline, Error, Game, Pins, Rules};

pub(crate) fn game(request: &ScoreFramesRequest) -> Result<Game, GameError> {
    let rules = Rules::try_from(request.rules.unwrap_or_default())?;
    let item = |list: &str, error: Error| refused(format!("{list}[{}]", error.ball_index().unwrap_or(0)), error);
    match (request.rolls.as_slice(), request.notation.as_str(), request.balls.as_slice()) {
        (rolls, "", []) => Game::from_rolls(rules, rolls).map_err(|error| item("rolls", error)),
        ([], marks, []) => Game::from_marks(rules, marks).map_err(|error| refused("notation".into(), error)),
        ([], "", balls) => from_balls(rules, balls).map_err(|error| item("balls", error)),
        (_, _, balls) => Err(GameError {
            reason: "CONFLICTING_FIELDS".into(),
            message: "the game is given in more than one way; give only one of rolls, notation and balls".into(),
            field: if balls.is_empty() { "notation" } else { "balls" }.into(),
        }),
    }
}

impl TryFrom<api::Rules> for Rules {
    type Error = GameError;

    fn try_from(rules: api::Rules) -> Result<Self, GameError> {
        let plain = Self::new(match api::Discipline::try_from(rules.discipline) {
            Ok(api::Discipline::Unspecified | api::Discipline::TenPin) => Discipline::TenPin,
            Ok(api::Discipline::CurrentFrame) => Discipline::CurrentFrame,
            Ok(api::Discipline::Candlepin) => Discipline::Candlepin,
            Ok(api::Discipline::Duckpin) => Discipline::Duckpin,
            Ok(api::Discipline::FivePin) => Discipline::FivePin,
            Err(_) => {
                return Err(GameError {
                    reason: "UNKNOWN_DISCIPLINE".into(),
                    message: format!("there is no discipline {}; use a value of Discipline", rules.discipline),
                    field: "rules.discipline".into(),
                });
            }
        });
        match rules.no_tap {
            0 => Ok(plain),
            pins => plain.with_no_tap(pins).map_err(|error| refused("rules.no_tap".into(), error)),
        }
    }
}

fn from_balls(rules: Rules, balls: &[api::Ball]) -> Result<Game, Error> {
    let mut game = Game::new(rules);
    for ball in balls {
        let standing = standing(rules, ball).map_err(|cause| game.refuse(cause))?;
        game.roll(Ball { pins: ball.pins.map(i64::from), standing, foul: ball.foul, split: ball.split, letter: None })?;
    }
    Ok(game)
}

/// On the wire, no pins listed means that they are not known.
fn standing(rules: Rules, ball: &api::Ball) -> Result<Option<Pins>, Cause> {
    match (ball.standing.as_slice(), ball.cleared) {
        ([], cleared) => Ok(cleared.then_some(Pins::NONE)),
        (_, true) => Err(Cause::ClearedButStanding),
        (numbers, false) => Pins::new(numbers.iter().copied()).map(Some).map_err(|error| match error.cause() {
            Cause::NoSuchPin { number } if rules.discipline() == Discipline::FivePin => Cause::NoSuchFivePin { number },
            cause => cause,
        }),
    }
}

fn refused(field: String, error: Error) -> GameError {
    let reason = match error.cause() {
        Cause::TooManyPins { .. } => "TOO_MANY_PINS",
        Cause::NegativePins { .. } => "NEGATIVE_PINS",
        Cause::ImpossibleCount { .. } => "IMPOSSIBLE_COUNT",
        Cause::GameOver => "GAME_OVER",
        Cause::Unfinished => "GAME_UNFINISHED",
        Cause::EmptyBall => "EMPTY_BALL",
        Cause::NoSuchPin { .. }
        | Cause::NoSuchFivePin { .. }
        | Cause::ImpossibleLeave
        | Cause::ClearedButStanding
        | Cause::RepeatedPin { .. }
        | Cause::PinAlreadyDown { .. }
        | Cause::TooManyLeft { .. }
        | Cause::CountDisagrees { .. } => "INVALID_STANDING",
        Cause::NotASplit | Cause::NotAFivePinSplit => "NOT_A_SPLIT",
        Cause::UnknownMark { .. }
        | Cause::WrongMark { .. }
        | Cause::AmbiguousTen
        | Cause::ShortFrame
        | Cause::BallAfterBlank
        | Cause::MalformedSplit
        | Cause::MisplacedBracket
        | Cause::LateLetter { .. }
        | Cause::EmptyCell
        | Cause::EmptyFrame
        | Cause::NotOneBall
        | Cause::FullFrame
        | Cause::MarksTooLong => "INVALID_NOTATION",
        Cause::InvalidNoTap { .. } | Cause::NoTapInFivePin => "INVALID_NO_TAP",
    };
    GameError { reason: reason.into(), message: error.to_string(), field }
}
