//! The rows of an xlsx workbook.

use std::{
    io::{self, Cursor, Read},
    sync::Arc,
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;
use zip::ZipArchive;

use crate::{Error, MAX_ROW_BYTES, Place, Row, TooLong};

const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_PARTS: usize = 1_000;
/// Bounds both the unpacked parts and the text of the cells, since one stored text can fill any number of cells.
const MAX_UNPACKED_BYTES: u64 = 32 << 20;
const MAX_ROWS: usize = 100_000;

const UNPACKS_TOO_FAR: Error = Error::LargeWorkbook("unpacks to more than 32 MiB");

/// Those of every visible sheet, in order.
pub(crate) fn rows(input: impl Read) -> Result<Vec<Result<Row, TooLong>>, Error> {
    let mut bytes = Vec::new();
    if input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Error::LargeWorkbook("is larger than 16 MiB"));
    }
    check_unpacked_size(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(bad)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names = Vec::from_iter(shown.map(|sheet| Arc::<str>::from(sheet.name.as_str())));

    let mut rows = Rows { done: Vec::new(), begun: None, room: MAX_UNPACKED_BYTES };
    for name in &names {
        let sheet = Some(name).filter(|_| names.len() > 1);
        // Cell by cell, since a whole range takes memory for the empty cells too.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(bad)?;
        while let Some(cell) = cells.next_cell().map_err(bad)? {
            let (row, column) = cell.get_position();
            rows.add(Place { sheet: sheet.cloned(), number: u64::from(row) + 1 }, column, &text(cell.get_value()))?;
        }
    }
    rows.finish();
    Ok(rows.done)
}

/// Unpacks every part and keeps nothing, since the sizes that a zip file states may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let (mut archive, mut room) = (ZipArchive::new(Cursor::new(bytes)).map_err(bad)?, MAX_UNPACKED_BYTES);
    if archive.len() > MAX_PARTS {
        return Err(Error::LargeWorkbook("has more than 1,000 parts"));
    }
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(bad)?.take(room + 1), &mut io::sink()).map_err(bad)?;
        room = room.checked_sub(size).ok_or(UNPACKS_TOO_FAR)?;
    }
    Ok(())
}

fn bad<E>(_: E) -> Error {
    Error::BadWorkbook
}

fn text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTime(moment) => match (moment.as_f64(), moment.to_ymd_hms_milli()) {
            (..1.0, (.., hour, minute, _, _)) => format!("{hour:02}:{minute:02}"),
            (_, (year, month, day, 0, 0, 0, _)) => format!("{year}-{month:02}-{day:02}"),
            (_, (year, month, day, hour, minute, ..)) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
        },
    }
}

/// Gathers cells, which come in order, into rows.
struct Rows {
    done: Vec<Result<Row, TooLong>>,
    begun: Option<(Place, StringRecord)>,
    room: u64,
}

impl Rows {
    fn add(&mut self, place: Place, column: u32, text: &str) -> Result<(), Error> {
        if self.begun.as_ref().is_some_and(|(begun, _)| *begun != place) {
            self.finish();
        }
        if self.done.len() > MAX_ROWS {
            return Err(Error::LargeWorkbook("has more than 100,000 rows"));
        }
        let (_, cells) = self.begun.get_or_insert_with(|| (place, StringRecord::new()));
        let skipped = if text.is_empty() { 0 } else { u64::from(column).saturating_sub(cells.len() as u64) };
        // A cell takes eight bytes beside its text.
        self.room = self.room.checked_sub(8 * (skipped + 1) + text.len() as u64).ok_or(UNPACKS_TOO_FAR)?;
        if !text.is_empty() {
            cells.extend((0..skipped).map(|_| "").chain([text]));
        }
        Ok(())
    }

    fn finish(&mut self) {
        let Some((place, cells)) = self.begun.take() else { return };
        let row = Row { place, text: Vec::from_iter(&cells).join(","), cells };
        if row.text.len() > MAX_ROW_BYTES {
            self.done.push(Err(TooLong(row.place)));
        } else if !row.is_empty() {
            self.done.push(Ok(row));
        }
    }
}
