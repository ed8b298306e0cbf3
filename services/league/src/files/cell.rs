//! Numbers, flags and games, as people write them in a cell.

use boliche_table::words;

use super::{Column, Remark, row::Cells, title};
use crate::rules::{Rules, Score};

/// A game, with what its cell said beside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Game {
    pub(super) score: Score,
    pub(super) is_vacant: bool,
    /// The number in the cell, which for an absent game is only compared with ours.
    pub(super) written: Option<i32>,
}

pub(super) fn is_blank(text: &str) -> bool {
    ["", "-", "--", "–", "—", "n/a", "na"].iter().any(|blank| text.eq_ignore_ascii_case(blank))
}

/// Such as `157`, `157.0`, `4,624` or `4.624`. Three digits after a mark are thousands, since no pin is ever split.
pub(super) fn whole_number(text: &str) -> Option<i32> {
    // A spreadsheet's scientific format.
    if text.contains("E+") {
        return text.replace(',', ".").parse::<f64>().ok()?.to_string().parse().ok().filter(|&number| number >= 0);
    }
    let (whole, fraction) = parts(text)?;
    fraction.bytes().all(|digit| digit == b'0').then_some(whole)
}

fn parts(text: &str) -> Option<(i32, &str)> {
    let text = text.strip_prefix(['\'', '+', '#']).unwrap_or(text);
    let mut groups = Vec::from_iter(text.split(['.', ',', ' ', '\u{A0}', '\u{202F}']));
    let is_plain = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    let fraction =
        if groups.len() > 1 { groups.pop_if(|last| last.len() != 3 && text.contains(['.', ','])) } else { None };
    let is_grouped = groups.iter().skip(1).all(|group| group.len() == 3);
    Some((groups.concat().parse().ok().filter(|_| is_plain && is_grouped)?, fraction.unwrap_or_default()))
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match words(text).concat().as_str() {
        "yes" | "y" | "true" | "1" | "x" | "sim" | "s" | "verdadeiro" => Some(true),
        "" | "no" | "n" | "false" | "0" | "nao" | "falso" => Some(false),
        _ => None,
    }
}

impl Cells<'_> {
    /// `None` for a blank. `expected` ends a sentence that begins "is not".
    fn read<T>(&self, column: Column, expected: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Remark> {
        let text = Some(self.get(column)).filter(|text| !is_blank(text));
        text.map(|text| read(text).ok_or_else(|| self.at.remark("INVALID_CELL", text, format!("is not {expected}"))))
            .transpose()
    }

    pub(super) fn number(&self, column: Column) -> Result<Option<i32>, Remark> {
        self.read(column, "a whole number", whole_number)
    }

    /// `3`, or `Week 3`.
    pub(super) fn week(&self) -> Result<Option<i32>, Remark> {
        self.read(Column::Week, "the number of a week", |text| whole_number(text).or_else(|| title::week(text)))
    }

    /// `7`, or the first of `7-8`.
    pub(super) fn lane(&self) -> Result<Option<i32>, Remark> {
        let pair = |text: &str| match &words(text)[..] {
            [odd, even] => odd.parse().ok().filter(|&odd: &i32| odd.checked_add(1) == even.parse().ok()),
            _ => None,
        };
        let lane = |text: &str| whole_number(text).or_else(|| pair(text)).filter(|&lane| lane > 0);
        self.read(Column::Lane, "a lane, such as 7, or a pair, such as 7-8", lane)
    }

    /// `None` if there is no such column.
    pub(super) fn flag(&self, column: Column) -> Result<Option<bool>, Remark> {
        Ok(self.has(column).then_some(self.read(column, "yes or no", flag)?.unwrap_or(false)))
    }

    /// Rounded down, with or without `bk`.
    pub(super) fn average(&self, column: Column) -> Result<Option<i32>, Remark> {
        self.read(column, "an average", |text| {
            let text = without_book(text).unwrap_or(text);
            // No average is in the thousands, so `157.333` has decimals.
            let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
            let is_decimal = fraction.bytes().all(|byte| byte.is_ascii_digit());
            whole_number(if is_decimal { whole } else { text })
        })
    }

    /// The entering average, if the row says one, where 0 says that there is none. `plain` lets any average say it.
    pub(super) fn entering_average(&self, plain: bool) -> Result<Option<i32>, Remark> {
        match self.average(Column::EnteringAverage)? {
            None | Some(0) if plain || without_book(self.get(Column::Average)).is_some() => {
                self.average(Column::Average)
            }
            entering => Ok(entering),
        }
    }

    /// From the first game to the last that is filled in.
    pub(super) fn games(&self, rules: &Rules, first: i32) -> Result<Vec<Game>, Remark> {
        let mut cells = Vec::from_iter((1..=self.last_game()).map(|game| self.get(Column::Game(game))));
        // Programs write 0 in the columns that a league does not use.
        while cells
            .last()
            .is_some_and(|last| is_blank(last) || cells.len() > rules.game_count() && whole_number(last) == Some(0))
        {
            cells.pop();
        }
        let perfect = rules.discipline.perfect_game();
        let read = |(number, text): (i32, &str)| {
            let problem = match game(text) {
                _ if is_blank(text) => {
                    format!("game {number} is empty, and a later one is not; write a for an absent one")
                }
                _ if number > rules.games => format!("is game {number}, and a match has {}", rules.games),
                Some(game) if game.written.unwrap_or(0) <= perfect => return Ok(game),
                _ => format!(
                    "is not a game: write 0 to {perfect}, a for absent, i and the pins for partial, or v for vacant"
                ),
            };
            Err(self.at.remark("IMPOSSIBLE_SCORE", if is_blank(text) { "" } else { text }, problem))
        };
        let (earlier, own): (Vec<_>, Vec<_>) = (1..).zip(cells).partition(|&(number, _)| number < first);
        if let Some((_, text)) = earlier.into_iter().find(|(_, text)| !is_blank(text)) {
            return Err(self.at.remark(
                "IMPOSSIBLE_SCORE",
                text,
                format!("comes before the row's first game, {first}"),
            ));
        }
        own.into_iter().map(read).collect()
    }
}

fn without_book(text: &str) -> Option<&str> {
    text.split_at_checked(2).filter(|(prefix, _)| prefix.eq_ignore_ascii_case("bk")).map(|(_, rest)| rest.trim())
}

/// `173`, `i173`, `a`, `a107`, `v` or `v120`. The letter may come last.
fn game(text: &str) -> Option<Game> {
    if let Some(pins) = whole_number(text) {
        return Some(Game { score: Score::Bowled(pins), is_vacant: false, written: Some(pins) });
    }
    let digits = text.trim_matches(char::is_alphabetic);
    let letters = text.chars().filter(|c| c.is_alphabetic()).collect::<String>().to_lowercase();
    let written = if digits.is_empty() { None } else { Some(whole_number(digits.trim())?) };
    let (score, is_vacant) = match letters.as_str() {
        "i" => (Score::Partial(written?), false),
        "a" | "abs" | "absent" | "blind" | "ausente" => (Score::Absent, false),
        "v" | "vacant" | "vago" | "vaga" => (Score::Absent, true),
        _ => return None,
    };
    Some(Game { score, is_vacant, written })
}
