//! Tells pin counts from marks.

use anyhow::{Context, anyhow, bail};
use boliche_scoring::{Ball, Cause, Game, Mark, Rules};

/// Reads plain numbers as pin counts, unless `as_marks` is set, and anything else as marks.
pub(super) fn game(rules: Rules, text: &str, as_marks: bool) -> anyhow::Result<Game> {
    let text: String = text.chars().map(plain).collect();
    let from_marks = || Game::from_marks(rules, &text);
    let list = text.trim_matches(is_separator).trim_start_matches(['[', '{']).trim_end_matches([']', '}']);
    if as_marks {
        Ok(from_marks()?)
    } else if words(list).all(|word| integer(word).is_some()) {
        from_counts(rules, list).map_err(|error| match from_marks() {
            Ok(_) => anyhow!("{error}; to read the numbers as marks, add --marks"),
            Err(_) => error,
        })
    } else {
        from_marks().map_err(|error| match (error.cause(), words(list).find(|word| is_stray(word))) {
            // This is how pin counts fail as marks, so the fault is the word that made them look like marks.
            (Cause::AmbiguousTen | Cause::ShortFrame, Some(word)) => {
                anyhow!("{:?} is neither a pin count nor marks", word.chars().take(20).collect::<String>())
            }
            _ => error.into(),
        })
    }
}

/// Whether a line is empty, or a spreadsheet's row of empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().map(plain).all(is_separator)
}

fn from_counts(rules: Rules, list: &str) -> anyhow::Result<Game> {
    let mut game = Game::new(rules);
    let mut roll = 1;
    for cell in list.split(if list.contains([',', ';']) { &[',', ';'][..] } else { &['\t'] }) {
        // A sheet leaves a box empty after a strike or spare. Any other might stand for a miss.
        if is_blank(cell) && last_mark(&game).is_some_and(|mark| !matches!(mark, Mark::Strike | Mark::Spare)) {
            bail!("roll {roll} is an empty cell; write 0 for a miss, or remove the cell");
        }
        for digits in words(cell).filter_map(integer) {
            let pins =
                digits.parse::<i64>().ok().with_context(|| format!("roll {roll} is too long for a pin count"))?;
            game.roll(Ball::new(pins))?;
            roll += 1;
        }
    }
    Ok(game)
}

fn last_mark(game: &Game) -> Option<Mark> {
    Some(game.frames().last()?.balls.last()?.mark)
}

/// A whole number, without the `.0` that a spreadsheet may add.
fn integer(word: &str) -> Option<&str> {
    let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_whole && decimals.bytes().all(|byte| byte == b'0')).then_some(whole)
}

fn is_stray(word: &str) -> bool {
    let as_marks = || Game::from_marks(Rules::default(), word);
    integer(word).is_none() && as_marks().is_err_and(|error| matches!(error.cause(), Cause::UnknownMark { .. }))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

/// Drops the quotes that spreadsheets put around cells, and narrows full-width digits.
fn plain(c: char) -> char {
    match c {
        '"' => ' ',
        '，' => ',',
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        _ => c,
    }
}
