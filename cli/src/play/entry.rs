//! What a typed line means. Balls are read as `boliche score` reads them.

use boliche_proto::scoring::v1::{self as wire, Ball};
use boliche_scoring::{Cause, Game, Rules, deal};

pub(super) enum Entry {
    Ball(Ball),
    Undo,
}

impl Entry {
    /// `marks` are those so far of the player who is up.
    pub(super) fn read(line: &str, rules: wire::Rules, marks: &str) -> Result<Self, String> {
        if ["UNDO", "DESFAZER"].contains(&line.to_uppercase().as_str()) {
            return Ok(Self::Undo);
        }
        let rules = Rules::try_from(rules).map_err(|error| error.message)?;
        let mut game = Game::from_marks(rules, marks).map_err(|error| error.to_string())?;
        match (game.roll_mark(line), game.next_ball()) {
            (Ok(ball), _) => Ok(Self::Ball(ball.into())),
            (Err(error), Some(next)) if !is_about_balls(error.cause()) => {
                let (standing, clearing) = (next.pins_standing(), next.clearing_mark());
                Err(format!(
                    "type one ball: a count from 0 to {standing}, {clearing}, -, F or undo; Ctrl-D ends the game"
                ))
            }
            (Err(error), _) => Err(error.to_string()),
        }
    }
}

fn is_about_balls(cause: Cause) -> bool {
    !matches!(cause, Cause::UnknownMark { .. } | Cause::MalformedSplit | Cause::NotOneBall)
}

/// The first balls of a ten-pin game for this many players. `None` if the line is a name.
pub(super) fn first_rolls(line: &str, players: usize) -> Option<Result<Vec<Ball>, String>> {
    let game = line.split("->").next().unwrap_or(line);
    let words = Vec::from_iter(game.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()));
    let is_mark = |word: &&&str| word.chars().all(|c| !c.is_alphabetic() || "XFGSxfgs".contains(c));
    // A slip among the rolls must not make a name of them.
    let is_marks = words.first().filter(is_mark).is_some() && 2 * words.iter().filter(is_mark).count() > words.len();
    let has_ball = game.contains(|c: char| c.is_numeric() || "Xx[".contains(c));
    // One word, such as `7` or `XX`, may well be a name.
    let is_several = game.contains(|c: char| c.is_whitespace() || ",;|/[".contains(c));
    let is_rolls = line.is_empty() || line.starts_with('{') || is_marks && has_ball && is_several;
    is_rolls.then(|| match deal(Rules::default(), u8::try_from(players).unwrap_or(u8::MAX), line) {
        Ok(balls) => Ok(balls.into_iter().map(Ball::from).collect()),
        Err(error) if is_about_balls(error.cause()) => Err(error.to_string()),
        Err(_) => Err("give the first rolls as counts or marks, such as {1, 9, 4} or 1/ 4".into()),
    })
}
