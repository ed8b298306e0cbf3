//! Cuts files into sections: a header, the titles above it, and the rows below it.

use boliche_table::{Error, Place, Row, Table, TooLong, unguard, words};

use super::{
    Column, File, Kind, Remark, Report, column,
    report::{At, Header, quoted},
};

const MAX_ROWS: usize = 60_000;
/// Bounds what workbooks unpack to, all together.
const MAX_TEXT_BYTES: usize = 16 << 20;
const MAX_COLUMNS: usize = 64;
const MAX_TITLES: usize = 32;

pub(super) struct Section<'a> {
    pub(super) file: &'a str,
    pub(super) kind: Kind,
    /// The cells above the header, after the name of the sheet.
    pub(super) titles: Vec<String>,
    header: Row,
    columns: Vec<Option<Column>>,
    rows: Vec<Row>,
}

/// A row, read by its section's header.
pub(super) struct Cells<'a> {
    pub(super) at: At<'a>,
    columns: &'a [Option<Column>],
    cells: Vec<&'a str>,
}

pub(super) fn read<'a>(files: &'a [File], report: &mut Report) -> Vec<Section<'a>> {
    let (mut sections, mut room) = (Vec::new(), (MAX_ROWS, MAX_TEXT_BYTES));
    for file in files {
        match read_file(file, &mut room, report) {
            Ok(found) => sections.extend(found),
            Err(remark) => report.error(remark),
        }
        if room == (0, 0) {
            break;
        }
    }
    sections.retain(|section| section.describe(report));
    sections
}

fn read_file<'a>(file: &'a File, room: &mut (usize, usize), report: &mut Report) -> Result<Vec<Section<'a>>, Remark> {
    let whole = At { file: &file.name, row: None };
    let unreadable = |error: Error| whole.remark("UNREADABLE_FILE", "", error);
    let mut table = Table::open(file.content.as_slice()).map_err(unreadable)?;
    let (mut sections, mut titles, mut last) = (Vec::<Section>::new(), Vec::new(), None::<Place>);
    while let Some(row) = table.read().map_err(unreadable)? {
        let too_long =
            |TooLong(place)| At { row: Some(&place), ..whole }.remark("UNREADABLE_FILE", "", "the row is too long");
        let row = row.map_err(too_long)?;
        let left = room.0.checked_sub(1).zip(room.1.checked_sub(row.text.len()));
        *room = left.unwrap_or_default();
        left.ok_or_else(|| {
            whole.remark("UNREADABLE_FILE", "", "the files have more than 60,000 rows, or 16 MiB of text")
        })?;
        if last.replace(row.place.clone()).is_none_or(|last| last.sheet != row.place.sheet) {
            titles = Vec::from_iter(row.place.sheet.as_deref().map(str::to_owned));
        }
        let mut cells = row.cells();
        cells.truncate(MAX_COLUMNS);
        let open = sections.last_mut().filter(|open| open.header.place.sheet == row.place.sheet);
        // Among rows, it takes more than one bowler called "Name" to make a header.
        let is_plain = |columns: &[Option<Column>]| 2 * columns.iter().flatten().count() > cells.len();
        let is_again = open.as_ref().is_some_and(|open| open.header.cells() == cells);
        let header = column::header(&cells).filter(|(_, columns)| open.is_none() || is_again || is_plain(columns));
        match (header, open) {
            (Some((kind, columns)), open) => {
                table.keep_separator();
                titles.extend(open.into_iter().flat_map(Section::take_titles));
                titles.drain(..titles.len().saturating_sub(MAX_TITLES));
                let titles = titles.clone();
                sections.push(Section { file: &file.name, kind, titles, header: row, columns, rows: Vec::new() });
            }
            (None, Some(open)) => open.rows.push(row),
            (None, None) if titles.len() < MAX_TITLES => titles.extend(cells.into_iter().map(quoted)),
            (None, None) if titles.len() == MAX_TITLES || titles.last().is_some_and(|last| !last.is_empty()) => {
                titles.push(String::new());
                let at = At { row: Some(&row.place), ..whole };
                report.warn(at.remark(
                    "ROW_IGNORED",
                    "",
                    "no header comes before this row, so it and those near it are left out",
                ));
            }
            (None, None) => {}
        }
    }
    let advice = "no row is a header, such as Name,Team,Average for a roster or Week,Name,Game 1,Game 2 for scores";
    if sections.is_empty() { Err(whole.remark("NO_HEADER", "", advice)) } else { Ok(sections) }
}

impl Section<'_> {
    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Cells<'_>> {
        let rows = self.rows.iter().map(|row| Cells {
            at: At { file: self.file, row: Some(&row.place) },
            columns: &self.columns,
            cells: row.cells(),
        });
        // A rule across the page, or a comment.
        rows.filter(|row| !row.cells.iter().all(|cell| cell.chars().all(|c| "-=_ ".contains(c))))
            .filter(|row| row.lone().is_none_or(|text| !text.starts_with('#')))
    }

    /// What turns out to belong above the next header.
    fn take_titles(&mut self) -> Vec<String> {
        if self.rows.is_empty() {
            return self.header.cells().into_iter().map(quoted).collect();
        }
        let is_title = |row: &&Row| self.kind == Kind::Scores && lone(&row.cells()).is_some();
        let titles = self.rows.split_off(self.rows.len() - self.rows.iter().rev().take_while(is_title).count());
        titles.iter().map(|row| quoted(&row.cells().concat())).collect()
    }

    /// Reports its header, and says whether its rows can be read by that.
    fn describe(&self, report: &mut Report) -> bool {
        let (at, cells) = (At { file: self.file, row: Some(&self.header.place) }, self.header.cells());
        let columns = Vec::from_iter(cells.iter().map(|cell| quoted(cell)).zip(self.columns.iter().copied()));
        let twice =
            columns.iter().find(|(_, it)| it.is_some() && self.columns.iter().filter(|&each| each == it).count() > 1);
        let twice =
            twice.map(|(heading, _)| at.remark("CONFLICT", heading, "heads two columns; give each week its own rows"));
        report.header(Header { file: self.file.to_owned(), row: at.row(), kind: self.kind, columns });
        report.ok(twice.map_or(Ok(()), Err)).is_some()
    }
}

fn lone<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let mut filled = cells.iter().copied().filter(|cell| !cell.is_empty());
    filled.next().filter(|cell| filled.next().is_none() && cell.parse::<f64>().is_err())
}

impl<'a> Cells<'a> {
    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    /// Empty if there is no such column.
    pub(super) fn get(&self, column: Column) -> &'a str {
        let index = self.columns.iter().position(|each| *each == Some(column));
        index.and_then(|index| self.cells.get(index)).copied().unwrap_or_default()
    }

    /// What someone typed.
    pub(super) fn text(&self, column: Column) -> String {
        unguard(self.get(column))
    }

    /// The highest game that there is a column for.
    pub(super) fn last_game(&self) -> i32 {
        let games =
            self.columns.iter().filter_map(|it| if let Some(Column::Game(game)) = it { Some(*game) } else { None });
        games.max().unwrap_or(0).min(MAX_COLUMNS.try_into().unwrap_or(0))
    }

    /// Its text, if it has only one cell, as a title has.
    pub(super) fn lone(&self) -> Option<&'a str> {
        lone(&self.cells)
    }

    /// A name with a comma that was typed without quotes moves every later cell along.
    pub(super) fn check_width(&self) -> Result<(), Remark> {
        let message = "the row has more cells than its header; put quotes around a name with a comma in it";
        let fits = self.cells.len() <= self.columns.len() || self.columns.len() == MAX_COLUMNS;
        if fits { Ok(()) } else { Err(self.at.remark("BAD_CELL", "", message)) }
    }

    /// Whether it sums other rows.
    pub(super) fn is_total(&self) -> bool {
        const SUMS: &[&str] = &["total", "totals", "totais", "handicap", "hdcp", "hcp", "scratch", "soma"];
        let is_sum = |cell: &str| words(cell).iter().take(2).any(|word| SUMS.contains(&&**word));
        let first = self.cells.iter().find(|cell| !cell.is_empty()).filter(|_| self.get(Column::Name).is_empty());
        !self.has(Column::Key) && is_sum(first.copied().unwrap_or(self.get(Column::Name)))
    }
}

/// The number after one of these words in a title, as in `Monday league, week 3`.
pub(super) fn numbered(title: &str, names: &[&str]) -> Option<i32> {
    let mut words = words(title);
    words.retain(|word| !["no", "n", "a", "o"].contains(&&**word));
    let found = |pair: &[String]| match pair {
        [name, number] if names.contains(&&**name) => number.parse().ok(),
        _ => None,
    };
    words.windows(2).find_map(found)
}
