//! Reads a game from text, and words what is wrong for whoever wrote it.

use boliche_scoring::{Cause, Discipline, Game};

use unicode_normalization::UnicodeNormalization;

use crate::Options;

pub(crate) fn game(options: Options, text: &str) -> Result<Game, String> {
    let rules = options.rules()?;
    let read = if options.marks { Game::from_marks(rules, text) } else { Game::from_text(rules, text) };
    read.map_err(|error| match (error.cause(), words(text).find(|word| is_prose(options, word))) {
        (Cause::MarksTooLong, _) => error.to_string(),
        (_, Some(word)) => format!("{} is neither a pin count nor marks", quoted(word)),
        _ if Game::from_marks(rules, text).is_ok() => format!("{error}; to read the numbers as marks, add --marks"),
        _ => error.to_string(),
    })
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let game = text.split("->").next().unwrap_or(text);
    game.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"')
}

/// Whether a word is a name, a date or the like, and no attempt at marks.
pub(crate) fn is_prose(options: Options, word: &str) -> bool {
    let is_marks = || options.rules().is_ok_and(|rules| Game::from_marks(rules, word).is_ok());
    let letters = || word.chars().filter(|c| c.is_alphabetic());
    let is_word = letters().any(|c| !"XFGSxfgsＸＦＧＳｘｆｇｓ".contains(c)) && !word.contains(['[', ']']);
    // Five-pin's first balls are letters too, as in `H55`.
    let is_lettered = word.starts_with(|c| "HCALR".contains(c)) && letters().count() == 1 && word.len() > 1;
    is_date(word) || is_word && !is_marks() && !(is_lettered && options.discipline == Discipline::FivePin)
}

/// Such as `2026-03-14`, `14/03/26`, `14.3.2026`, `20:15` or `3-Jul`.
pub(crate) fn is_date(word: &str) -> bool {
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &&str| part.len() >= 3 && part.chars().all(char::is_alphabetic) && !part.contains(['X', 'x']);
    let has_parts = |separator| match Vec::from_iter(word.split(separator)).as_slice() {
        parts @ [_, _, _] => parts.iter().all(|part| is_number(part) && part.len() <= 4) && word.len() >= 8,
        [one, other] => is_number(one) && is_month(other) || is_month(one) && is_number(other),
        _ => false,
    };
    word.split(['T', ' ']).next().is_some_and(|day| day.len() < word.len() && day.len() == 10 && is_date(day))
        || word.split_once(':').is_some_and(|(hour, rest)| is_number(&hour) && rest.starts_with(char::is_numeric))
        || ['-', '/', '.'].into_iter().any(has_parts)
}

/// A whole number, as a spreadsheet may write it.
pub(crate) fn number(cell: &str) -> Option<i64> {
    let plain = cell.nfkc().map(|c| if c == ',' { '.' } else { c });
    String::from_iter(plain).parse::<f64>().ok()?.to_string().parse().ok()
}

/// A warning, if a row's own total is not its game's.
pub(crate) fn check_total(written: &str, game: &Game) -> Option<String> {
    let total = game.total();
    let agrees = written.is_empty() || number(written) == Some(total.into());
    (!agrees).then(|| format!("the row's total is {}, but its balls make {total}", quoted(written)))
}

/// Users' text for a message: short, and safe on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let more = if text.chars().nth(MAX_CHARS).is_some() { "…" } else { "" };
    format!("{:?}{more}", String::from_iter(text.chars().take(MAX_CHARS)))
}
