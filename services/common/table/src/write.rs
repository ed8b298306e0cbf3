//! Writes a table that spreadsheets open as it was meant, and that [`Table`](crate::Table) reads back.

use std::io;

use rust_xlsxwriter::{Workbook, XlsxError};

use crate::guard;

/// How to write a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Text, with this between the cells.
    Delimited(u8),
    /// A workbook with one sheet.
    Xlsx,
}

/// What a cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// A whole number.
    Number(i32),
    /// Any text. It never becomes a formula, and [`unguard`](crate::unguard) gives it back.
    Text(String),
}

/// The bytes of a file with these rows.
pub fn write(rows: impl IntoIterator<Item = Vec<Cell>>, format: Format) -> io::Result<Vec<u8>> {
    match format {
        Format::Delimited(separator) => delimited(rows, separator),
        Format::Xlsx => workbook(rows).map_err(io::Error::other),
    }
}

fn delimited(rows: impl IntoIterator<Item = Vec<Cell>>, separator: u8) -> io::Result<Vec<u8>> {
    let mut format = csv::WriterBuilder::new();
    format.delimiter(separator).terminator(csv::Terminator::CRLF).flexible(true);
    // The byte order mark makes spreadsheets read the names as UTF-8.
    let mut file = format.from_writer(Vec::from("\u{feff}"));
    for row in rows {
        file.write_record(row.into_iter().map(|cell| match cell {
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => guard(&text, '\t'),
        }))?;
    }
    file.into_inner().map_err(|error| error.into_error())
}

fn workbook(rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Number(number) => sheet.write_number(row, column, number)?,
                // Guarded too, since a workbook is often saved as CSV next.
                Cell::Text(text) => sheet.write_string(row, column, guard(&text, '\t'))?,
            };
        }
    }
    sheet.autofit();
    workbook.save_to_buffer()
}
