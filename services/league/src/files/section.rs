//! Cuts files into sections: a header, the titles above it, and the rows below it.

use std::mem;

use boliche_table::{Error, Row, Table, TooLong};

use super::{
    Column, File, Kind, Remark, Report,
    cell::whole_number,
    column,
    report::{At, Header, quoted},
    row::{Cells, MAX_COLUMNS, lone},
};

const MAX_ROWS: usize = 60_000;
/// Bounds what workbooks unpack to, all together.
const MAX_TEXT_BYTES: usize = 16 << 20;
const MAX_TITLES: usize = 32;

const NO_HEADER: &str = "no row is a header, such as Name,Team,Average for a roster or Week,Name,Game 1 for scores";

pub(super) struct Section<'a> {
    pub(super) file: &'a str,
    pub(super) kind: Kind,
    /// No other comes before it on its sheet.
    pub(super) is_first: bool,
    pub(super) titles: Vec<String>,
    header: Row,
    columns: Vec<Option<Column>>,
    rows: Vec<Row>,
}

pub(super) fn read<'a>(files: &'a [File], report: &mut Report) -> Vec<Section<'a>> {
    let (mut sections, mut room) = (Vec::new(), Some((MAX_ROWS, MAX_TEXT_BYTES)));
    for file in files {
        let found = read_file(file, &mut room, report);
        sections.extend(report.ok(found).into_iter().flatten());
        if room.is_none() {
            break;
        }
    }
    sections.retain(|section| section.describe(report));
    sections
}

/// `room` is the rows and bytes that are left for all the files.
fn read_file<'a>(
    file: &'a File,
    room: &mut Option<(usize, usize)>,
    report: &mut Report,
) -> Result<Vec<Section<'a>>, Remark> {
    let whole = At { file: &file.name, row: None };
    let unreadable = |error: Error| whole.remark("UNREADABLE_FILE", "", error);
    let mut table = Table::open(file.content.as_slice()).map_err(unreadable)?;
    let (mut sections, mut above) = (Vec::<Section>::new(), Vec::<Row>::new());
    while let Some(row) = table.read().map_err(unreadable)? {
        let too_long =
            |TooLong(place)| At { row: Some(&place), ..whole }.remark("INVALID_CELL", "", "the row is too long");
        let row = row.map_err(too_long)?;
        *room = room.and_then(|(rows, bytes)| rows.checked_sub(1).zip(bytes.checked_sub(row.text.len())));
        room.ok_or_else(|| whole.remark("UNREADABLE_FILE", "", "the files have over 60,000 rows, or 16 MiB of text"))?;
        if above.first().is_some_and(|first| first.place.sheet != row.place.sheet) {
            pass_over(&mem::take(&mut above), whole, report);
        }
        let open = sections.last_mut().filter(|open| open.header.place.sheet == row.place.sheet);
        match (header(&row, open.as_deref()), open) {
            (Some((kind, columns)), open) => {
                table.keep_separator();
                let (is_first, above) = (open.is_none(), open.map_or_else(|| mem::take(&mut above), Section::give_up));
                let (titles, rows) = (titles(&above, whole, report), Vec::new());
                sections.push(Section { file: &file.name, kind, is_first, titles, header: row, columns, rows });
            }
            (None, Some(open)) => open.rows.push(row),
            (None, None) => above.push(row),
        }
    }
    if sections.is_empty() {
        return Err(whole.remark("NO_HEADER", "", NO_HEADER));
    }
    pass_over(&above, whole, report);
    Ok(sections)
}

fn header(row: &Row, open: Option<&Section>) -> Option<(Kind, Vec<Option<Column>>)> {
    let mut cells = row.cells();
    let is_again = open.is_some_and(|open| open.header.cells() == cells);
    cells.truncate(MAX_COLUMNS);
    // Among rows, it takes more than one bowler called "Name" to make a header.
    let is_plain = |columns: &[Option<Column>]| 2 * columns.iter().flatten().count() > cells.len();
    column::header(&cells).filter(|(_, columns)| open.is_none() || is_again || is_plain(columns))
}

fn pass_over(rows: &[Row], file: At, report: &mut Report) {
    let message = "no header of a roster, scores or rules comes before this row, so it and the next are left out";
    if let Some(row) = rows.first() {
        report.warn(At { row: Some(&row.place), ..file }.remark("ROW_IGNORED", "", message));
    }
}

/// Rows of figures are no titles, and are not dropped in silence.
fn titles(rows: &[Row], file: At, report: &mut Report) -> Vec<String> {
    let has_figures = |row: &Row| row.cells().into_iter().filter_map(whole_number).count() > 1;
    let count = rows.iter().take_while(|row| !has_figures(row)).take(MAX_TITLES).count();
    pass_over(rows.get(count..).unwrap_or_default(), file, report);
    rows.iter().take(count).map(|row| quoted(row.cells().join(" ").trim())).collect()
}

impl Section<'_> {
    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    pub(super) fn at(&self) -> At<'_> {
        At { file: self.file, row: Some(&self.header.place) }
    }

    /// Its name, in a workbook that has several.
    pub(super) fn sheet(&self) -> Option<&str> {
        self.header.place.sheet.as_deref()
    }

    pub(super) fn rows(&self) -> Vec<Cells<'_>> {
        let rows =
            self.rows.iter().map(|row| Cells::new(At { row: Some(&row.place), ..self.at() }, &self.columns, row));
        let mut rows = Vec::from_iter(rows.filter(|row| !row.is_decoration()));
        // A file with keys is one of ours, whose blanks are meant.
        if !self.has(Column::Key) {
            Cells::fill_merged(&mut rows, self.kind);
        }
        rows
    }

    /// The rows that turn out to be titles of the next header.
    fn give_up(&mut self) -> Vec<Row> {
        // A bowler with no other cell looks like a title, so a roster has one only if it began with one.
        let most = match self.kind {
            _ if self.rows.is_empty() => return vec![self.header.clone()],
            Kind::Scores => MAX_TITLES,
            Kind::Roster | Kind::Rules => usize::from(!self.titles.is_empty()),
        };
        let count = self.rows.iter().rev().take_while(|row| lone(&row.cells()).is_some()).take(most).count();
        self.rows.split_off(self.rows.len() - count)
    }

    /// Reports its header, and says whether its rows can be read by that.
    fn describe(&self, report: &mut Report) -> bool {
        let columns = Vec::from_iter(self.header.cells().into_iter().map(quoted).zip(self.columns.iter().copied()));
        let is_twice = |column| self.columns.iter().filter(|&each| each == column).count() > 1;
        let twice = columns.iter().find(|(_, column)| column.is_some() && is_twice(column));
        let advice = "heads two columns; put each team and each week below the last, not beside it";
        let twice = twice.map(|(heading, _)| self.at().remark("CONFLICT", heading, advice));
        report.header(Header { file: self.file.to_owned(), row: self.at().row(), kind: self.kind, columns });
        report.ok(twice.map_or(Ok(()), Err)).is_some()
    }
}
