//! Reads a row that has no header above it.

use boliche_scoring::Game;
use boliche_table::Row;

use crate::{
    Failure, Options, Scored,
    text::{check_total, is_date, is_prose, is_separator, number, words},
};

/// How many words of a row may come before its balls.
const MAX_LABEL_WORDS: usize = 16;
const CELL_SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub(crate) fn read(options: Options, row: &Row, is_first: bool) -> Result<Scored, Failure> {
    let cause = match options.game(&row.text) {
        Ok(game) => return Ok(Scored { game, bowler: String::new(), labels: Vec::new(), warning: None }),
        Err(cause) => cause,
    };
    // Only a finished game shows that what stands around it is no slip among its balls.
    let cuts = || cuts(&row.text).take(MAX_LABEL_WORDS);
    let ends_a_cell = |(label, _): &(&str, &str)| label.trim_end_matches([' ', '"']).ends_with(CELL_SEPARATORS);
    let cells_first = cuts().filter(ends_a_cell).chain(cuts().filter(|cut| !ends_a_cell(cut)));
    for (label, rest) in cells_first.filter(|cut| is_label(options, cut.0, ends_a_cell(cut))) {
        if let Some((game, warning)) = finished(options, rest) {
            let labels = labels(label, row);
            let names = labels.iter().filter(|(column, _)| column == "name").map(|(_, name)| name.clone());
            return Ok(Scored { game, bowler: names.collect(), labels, warning });
        }
    }
    let is_numbered = |(label, rest)| last_word(label) == Some("1") && finished(options, rest).is_some();
    if is_first && cuts().any(is_numbered) {
        let advice = "add a header, such as Game,F1,F2…, to tell it from the balls";
        return Err(Failure::Layout(format!("a column before the balls seems to number the games; {advice}")));
    }
    let has_label =
        row.text.split(is_separator).find(|word| !word.is_empty()).is_some_and(|word| is_prose(options, word));
    let hint = if has_label { "; with no header, it is a label only if a finished game follows" } else { "" };
    Err(Failure::Row(format!("{cause}{hint}")))
}

/// The text before and from the start of each word.
fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = text.char_indices().filter(|&(_, c)| !is_separator(c)).filter_map(|(at, _)| text.split_at_checked(at));
    starts.filter(|(before, _)| before.is_empty() || before.ends_with(is_separator))
}

fn last_word(text: &str) -> Option<&str> {
    text.rsplit(is_separator).find(|word| !word.is_empty())
}

/// Whether what comes last in `text` is no ball: its last cell, or else its last word.
fn is_label(options: Options, text: &str, is_cell: bool) -> bool {
    let Some(word) = last_word(text) else { return true };
    let cell = text.trim_end_matches(is_separator).rsplit(CELL_SEPARATORS).next().unwrap_or(word);
    // Some names are marks too, such as the `G` of `Ana G:` or five-pin's `Carl`.
    let is_name =
        word.ends_with([':', '.']) || word.len() > 2 && word.chars().all(|c| c.is_alphabetic() && c != 'x' && c != 'X');
    is_name || is_prose(options, word) || is_cell && words(cell).any(|word| is_prose(options, word))
}

/// A finished game, and a warning about any total after it.
fn finished(options: Options, text: &str) -> Option<(Game, Option<String>)> {
    // Nine cells can make a game, by taking two frames from a tenth such as `X81`. The label is then a mistyped frame.
    let whole = |text| options.game(text).ok().filter(|game| game.is_complete() && words(text).count() != 9);
    whole(text).map(|game| (game, None)).or_else(|| {
        let (balls, written) = text.trim_end_matches(is_separator).rsplit_once(is_separator)?;
        let (game, total) = (whole(balls)?, number(written)?);
        let warning = check_total(written, &game);
        // A smaller number could be one ball or one frame too many.
        (total > if warning.is_some() { 99 } else { 15 }).then_some((game, warning))
    })
}

/// The cells that `label` covers, or all of it if it is not whole cells. Dates aside, they make up the bowler's name.
fn labels(label: &str, row: &Row) -> Vec<(String, String)> {
    let letters = |text: &str| text.chars().filter(|&c| !is_separator(c)).count();
    let (mut left, mut parts) = (letters(label), row.cells());
    parts.retain(|cell| left.checked_sub(letters(cell)).filter(|_| left > 0).inspect(|rest| left = *rest).is_some());
    if left > 0 || !label.contains(CELL_SEPARATORS) {
        parts = vec![label.trim_matches(|c| is_separator(c) || c == ':')];
    }
    let (dates, names): (Vec<_>, Vec<_>) =
        parts.into_iter().filter(|part| !part.is_empty()).partition(|part| is_date(part));
    let (numbers, names): (Vec<_>, Vec<_>) = names.into_iter().partition(|part| number(part).is_some());
    let kinds =
        [("name", names), ("date", dates), ("number", numbers)].into_iter().filter(|(_, parts)| !parts.is_empty());
    kinds.map(|(column, parts)| (column.to_owned(), parts.join(" "))).collect()
}
