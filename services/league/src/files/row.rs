//! A row, read by its header.

use boliche_table::{Row, unguard, words};

use super::{Column, Kind, Remark, report::At};

pub(super) const MAX_COLUMNS: usize = 64;

const SUMS: &[&str] = &["total", "totals", "totais", "handicap", "hdcp", "hcp", "scratch", "soma", "average", "media"];

pub(super) struct Cells<'a> {
    pub(super) at: At<'a>,
    /// Its text, if it was written with only one cell, as a title is.
    pub(super) lone: Option<&'a str>,
    /// It sums other rows.
    pub(super) is_total: bool,
    columns: &'a [Option<Column>],
    cells: Vec<&'a str>,
}

pub(super) fn lone<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let mut filled = cells.iter().copied().filter(|cell| !cell.is_empty());
    filled.next().filter(|cell| filled.next().is_none() && !cell.bytes().all(|byte| byte.is_ascii_digit()))
}

impl<'a> Cells<'a> {
    pub(super) fn new(at: At<'a>, columns: &'a [Option<Column>], row: &'a Row) -> Self {
        let cells = row.cells();
        let mut this = Self { at, lone: lone(&cells), is_total: false, columns, cells };
        let label = [this.get(Column::Name)].into_iter().chain(this.cells.iter().copied()).find(|it| !it.is_empty());
        let is_sum = |label| words(label).iter().take(2).any(|word| SUMS.contains(&&**word));
        this.is_total = !this.has(Column::Key) && label.is_some_and(is_sum);
        this
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.index(column).is_some()
    }

    fn index(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|each| *each == Some(column))
    }

    /// Empty if there is no such column.
    pub(super) fn get(&self, column: Column) -> &'a str {
        self.index(column).and_then(|index| self.cells.get(index)).copied().unwrap_or_default()
    }

    /// What someone typed.
    pub(super) fn text(&self, column: Column) -> String {
        unguard(self.get(column))
    }

    /// The highest game that there is a column for.
    pub(super) fn last_game(&self) -> i32 {
        let game = |column: &Option<Column>| if let Some(Column::Game(game)) = *column { game } else { 0 };
        self.columns.iter().map(game).max().unwrap_or(0).min(MAX_COLUMNS.try_into().unwrap_or(0))
    }

    /// A rule across the page, or a comment.
    pub(super) fn is_decoration(&self) -> bool {
        self.cells.iter().all(|cell| cell.chars().all(|c| "-=_`~* ".contains(c)))
            || self.lone.is_some_and(|text| text.starts_with("# ") || text.starts_with("```"))
    }

    /// A name with a comma that was typed without quotes moves every later cell along.
    pub(super) fn check_width(&self) -> Result<(), Remark> {
        let message = "the row has more cells than its header; put quotes around a name with a comma in it";
        let fits = self.cells.len() <= self.columns.len() || self.columns.len() == MAX_COLUMNS;
        if fits { Ok(()) } else { Err(self.at.remark("INVALID_CELL", "", message)) }
    }

    /// Fills in a week, lane or team that is written only where it changes, as merged cells are saved.
    pub(super) fn fill_merged(rows: &mut [Self], kind: Kind) {
        let Some(first) = rows.first() else { return };
        let when = if first.has(Column::Week) { Column::Week } else { Column::Date };
        let name = [Column::Name, Column::FirstName, Column::LastName].into_iter().find_map(|it| first.index(it));
        let columns = [when, Column::Lane, Column::TeamNumber, Column::Team].map(|it| Some((it, first.index(it)?)));
        for (column, index) in columns.into_iter().flatten() {
            let values = Vec::from_iter(rows.iter().filter(|row| !row.is_total).map(|row| row.get(column)));
            let pairs = || values.iter().zip(values.iter().skip(1));
            let never_repeats = pairs().all(|(value, next)| value.is_empty() || value != next);
            // A roster's blank is also a substitute's, and those come last, with the team after the name.
            let is_plain = kind == Kind::Scores
                || Some(index) < name
                || pairs().any(|(value, next)| value.is_empty() && !next.is_empty());
            if never_repeats && is_plain && values.first().is_some_and(|first| !first.is_empty()) {
                let mut latest = "";
                for row in rows.iter_mut().filter(|row| !row.is_total) {
                    latest = Some(row.get(column)).filter(|own| !own.is_empty()).unwrap_or(latest);
                    row.cells.resize(row.cells.len().max(index + 1), "");
                    row.cells.splice(index..=index, [latest]);
                }
            }
        }
    }
}
