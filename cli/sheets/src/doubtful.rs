//! Rows that are no games, held until what follows shows whether they are titles or mistakes.

use boliche_table::{Place, Row};

use crate::{
    Entry, Options,
    text::{is_prose, number, quoted, words},
};

/// How many rows may stand above a header.
const MAX_TITLES: usize = 20;

/// Each row, with why it is no game.
#[derive(Default)]
pub(crate) struct Doubtful(Vec<(Row, String)>);

impl Doubtful {
    /// Holds a row, and says whether it could be a title. `is_top` if no game or header has come yet.
    pub(crate) fn hold(&mut self, options: Options, row: Row, cause: String, is_top: bool) -> bool {
        let is_year = |word| number(word).is_some_and(|year| (1900..2200).contains(&year));
        let has_words = words(&row.text).any(|word| is_prose(options, word) || is_year(word));
        let may_be_title = if is_top { has_words || !self.0.is_empty() } else { has_words && filled(&row).len() == 1 };
        self.0.push((row, cause));
        may_be_title
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() > MAX_TITLES
    }

    /// Drops the titles above a header. A row that is mostly marks is a game with a slip, and stays.
    pub(crate) fn drop_titles(&mut self, options: Options) {
        self.0.retain(|(row, _)| {
            words(&row.text).filter(|word| word.len() <= 3 && !is_prose(options, word)).count() >= 8
        });
    }

    /// Takes out the first row that is all words, in several cells. `width` is what it must have, if any.
    pub(crate) fn take_unknown_header(&mut self, options: Options, width: Option<usize>) -> Option<(Place, String)> {
        let is_header = |(row, _): &(Row, String)| {
            let cells = filled(row);
            let names =
                cells.iter().filter(|cell| cell.contains(char::is_alphabetic) && is_prose(options, cell)).count();
            names > 1 && 2 * names > cells.len() && width.is_none_or(|width| width == row.cells().len())
        };
        let (row, _) = self.0.remove(self.0.iter().position(is_header)?);
        let advice = "name a column for each frame (F1, F2…), for each ball (R1, R2…) or for the whole game (frames)";
        let cause =
            format!("no column of the header {} is known to hold balls; {advice}", quoted(&filled(&row).join(",")));
        Some((row.place, cause))
    }

    /// One message for a sheet that has nothing but these rows.
    pub(crate) fn sum_up(&mut self, options: Options) -> Option<(Place, String)> {
        let message = self.take_unknown_header(options, None).or_else(|| {
            let ((row, cause), others) = self.0.split_first()?;
            let all = if others.is_empty() {
                ""
            } else {
                "no row from here on is a game or a header, such as Name,F1,F2…: "
            };
            Some((row.place.clone(), format!("{all}{cause}")))
        });
        self.0.clear();
        message
    }

    pub(crate) fn errors(&mut self) -> impl Iterator<Item = Entry> {
        self.0.drain(..).map(|(row, cause)| Entry::Error(row.place, cause))
    }
}

fn filled(row: &Row) -> Vec<&str> {
    row.cells().into_iter().filter(|cell| !cell.is_empty()).collect()
}
