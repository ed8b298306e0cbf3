//! What a sensor's line means. The sensor does not know the game, so whether the ball is possible is for the venue to say.

use boliche_proto::{lane::v1::SensedRoll, scoring::v1::Ball};
use boliche_scoring::{Discipline, Game, Mark, Pins, Rules};
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

const ADVICE: &str = "give one ball a line: a count (7), a mark (X, /, -, F, S8), or the pins standing (7-10, [5])";

const STANDING_WORDS: [&str; 6] = ["standing", "left", "leave", "em pé", "de pé", "restam"];
const COUNT_WORDS: [&str; 3] = ["pins", "pinos", "count"];
const MARK_WORDS: [(&str, &str); 7] =
    [("strike", "X"), ("spare", "/"), ("miss", "-"), ("gutter", "-"), ("canaleta", "-"), ("foul", "F"), ("falta", "F")];

/// `None` for a blank line or a comment.
pub(super) fn read(line: &str) -> Result<Option<SensedRoll>, String> {
    // A serial port may frame a line with control characters, and a spreadsheet pad it with empty cells.
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || ",;\"'".contains(c);
    let text =
        line.split('#').next().unwrap_or_default().trim_matches(is_padding).nfc().collect::<String>().to_lowercase();
    if text.is_empty() {
        return Ok(None);
    }
    let roll = match serde_json::from_str::<Map<_, _>>(&text) {
        Ok(fields) => {
            from_json(fields).map(unmarked).ok_or("a JSON ball has pins, standing, foul, split or cleared")?
        }
        Err(_) => from_words(&text)?,
    };
    Ok(Some(roll))
}

fn from_words(text: &str) -> Result<SensedRoll, String> {
    let is_glue = |c: char| c.is_whitespace() || ":=".contains(c);
    let count = COUNT_WORDS.iter().find_map(|word| text.strip_prefix(word).or_else(|| text.strip_suffix(word)));
    let count = count.or_else(|| text.strip_suffix("pin")).map(|count| count.trim_matches(is_glue));
    let list = STANDING_WORDS.iter().find_map(|word| count.unwrap_or(text).strip_prefix(word));
    // The word alone may be a column's heading.
    if let Some(list) = list.filter(|list| !list.is_empty()) {
        return leaving(list.trim_matches(is_glue), false);
    }
    let named = MARK_WORDS.iter().find(|(word, _)| *word == text.trim_end_matches(['!', '.'])).map(|(_, mark)| *mark);
    match from_mark(named.or(count).unwrap_or(text)) {
        Some(roll) => roll,
        None if text.starts_with(['[', '{']) || text.split(is_separator).filter(|it| !it.is_empty()).count() > 1 => {
            leaving(text, true)
        }
        None => Err(ADVICE.into()),
    }
}

/// Has the reader of score sheets try the mark wherever it could stand: first or second in ten-pin, or first in five-pin.
fn from_mark(mark: &str) -> Option<Result<SensedRoll, String>> {
    // A row of ten bits is no count, though 0000000010 would pass for one.
    if mark.chars().take_while(char::is_ascii_digit).count() > 2 {
        return None;
    }
    let games = [
        Game::new(Rules::default()),
        Game::from_marks(Rules::default(), "-").ok()?,
        Game::new(Rules::new(Discipline::FivePin)),
    ];
    let scored = games.into_iter().find_map(|mut game| game.roll_mark(mark).ok())?;
    let count = Ball { pins: Some(scored.pins.into()), foul: scored.foul, split: scored.split, ..Ball::default() };
    Some(match scored.mark {
        _ if mark.contains(char::is_numeric) => Ok(unmarked(count)),
        Mark::Strike | Mark::Spare => {
            let ball = Ball { cleared: true, foul: scored.foul, ..Ball::default() };
            Ok(SensedRoll { mark: scored.mark.to_string(), ..unmarked(ball) })
        }
        Mark::Foul => Ok(unmarked(Ball { foul: true, ..Ball::default() })),
        Mark::Count(_) => Ok(unmarked(count)),
        // With its pins, a five-pin letter cannot pass for a ball of another discipline.
        _ if scored.standing.is_some() => Ok(unmarked(scored.into())),
        letter => Err(format!("{letter} does not say which pins stand; give those, or the count")),
    })
}

/// Where no word says that the numbers are pins, `must_rise` keeps a frame such as `7 2` from passing for them.
fn leaving(list: &str, must_rise: bool) -> Result<SensedRoll, String> {
    let items = list.strip_prefix(['[', '{', '(']).and_then(|rest| rest.strip_suffix([']', '}', ')'])).unwrap_or(list);
    if ["", "none", "nenhum"].contains(&items.trim()) {
        return Ok(unmarked(Ball { cleared: true, ..Ball::default() }));
    }
    let items = items.split(is_separator).filter(|item| !item.is_empty() && !["and", "e"].contains(item));
    let numbers: Option<Vec<i32>> = items.map(|item| item.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| !numbers.is_empty()).ok_or(ADVICE)?;
    if must_rise && !numbers.is_sorted() {
        return Err(format!("{ADVICE}, lowest first"));
    }
    Pins::new(numbers.iter().copied()).map_err(|_| "the pins standing are numbers from 1 to 10, each given once")?;
    Ok(unmarked(Ball { standing: numbers, ..Ball::default() }))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;-–\"'".contains(c)
}

/// The API's `Ball`, but that an empty `standing` with no count says that none stand.
fn from_json(fields: Map<String, Value>) -> Option<Ball> {
    let (mut ball, number) = (Ball::default(), |value: &Value| i32::try_from(value.as_i64()?).ok());
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        match name.as_str() {
            "pins" => ball.pins = Some(number(value)?),
            "standing" => ball.standing = value.as_array()?.iter().map(number).collect::<Option<_>>()?,
            "foul" => ball.foul = value.as_bool()?,
            "split" => ball.split = value.as_bool()?,
            "cleared" => ball.cleared = value.as_bool()?,
            _ => return None,
        }
    }
    let none_stand = fields.get("standing").and_then(Value::as_array).is_some_and(Vec::is_empty);
    ball.cleared |= none_stand && ball.pins.is_none() && !ball.foul;
    Some(ball).filter(|ball| *ball != Ball::default())
}

fn unmarked(ball: Ball) -> SensedRoll {
    SensedRoll { ball: Some(ball), ..SensedRoll::default() }
}

#[cfg(test)]
mod tests;
