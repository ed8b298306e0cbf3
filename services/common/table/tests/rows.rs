//! Files in, rows out.

#![cfg(test)]

use std::io::{Cursor, Write};

use boliche_table::{Table, TooLong, words};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

/// Each row as `place: cell|cell`. The first is taken for a header.
fn rows(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let (mut table, mut rows) = (Table::open(bytes.as_ref()).map_err(|error| error.to_string())?, Vec::new());
    while let Some(row) = table.read().map_err(|error| error.to_string())? {
        rows.push(match row {
            Ok(row) => format!("{}: {}", row.place, row.cells().join("|")),
            Err(TooLong(place)) => format!("{place}: too long"),
        });
        table.keep_separator();
    }
    Ok(rows)
}

#[test]
fn text_is_cut_at_the_headers_separator() {
    for separator in [",", ";", "\t", "|"] {
        let text = "a#b#c\r\n##\r\n\r\n \"x\" #\"1,2;3,\"\"4\"\"\"##\n\u{1A}".replace('#', separator);
        assert_eq!(rows(text).unwrap(), ["1: a|b|c", "4: x|1,2;3,\"4\""]);
    }
    assert_eq!(rows("a,b\n\"c,d,e,f\"\ng;h;i;j\n\"k, l\"").unwrap(), ["1: a|b", "2: c|d|e|f", "3: g|h|i|j", "4: k, l"]);
    assert_eq!(rows("\u{FEFF}sep=;\na,b,c;d").unwrap(), ["2: a,b,c|d"]);
}

#[test]
fn a_quoted_cell_may_have_line_breaks_and_a_stray_quote_spoils_no_other_row() {
    assert_eq!(rows("a,\"b\n\nc\",\"d\ne\"\nf").unwrap(), ["1: a|b\n\nc|d\ne", "5: f"]);
    assert_eq!(rows("a,b\nc,\"d\ne,f\ng,\"h").unwrap(), ["1: a|b", "2: c|d", "3: e|f", "4: g|h"]);
}

#[test]
fn a_long_row_is_passed_and_what_is_no_table_is_refused_at_once() {
    assert_eq!(rows(format!("{}\na", "1".repeat(20_000))).unwrap(), ["1: too long", "2: a"]);
    for (bytes, says) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\x02\x03\x04"[..], "not text"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", "old .xls"),
        (b"PK\x03\x04 and no more", "damaged"),
    ] {
        assert!(rows(bytes).unwrap_err().contains(says), "{says}");
    }
}

#[test]
fn a_workbook_gives_its_visible_sheets_with_numbers_and_dates_as_text() {
    let mut workbook = Workbook::new();
    let (day, as_date) = (ExcelDateTime::from_ymd(2026, 3, 14).unwrap(), Format::new().set_num_format("dd/mm/yyyy"));
    let sheet = workbook.add_worksheet().set_name("Week 1").unwrap();
    sheet.write(1, 1, "João").unwrap().write(1, 2, 10.0).unwrap().write_with_format(1, 4, &day, &as_date).unwrap();
    sheet.write_blank(2, 0, &as_date).unwrap().write(1_000_000, 0, -8).unwrap();
    workbook.add_worksheet().set_hidden(true).write(0, 0, "hidden").unwrap();
    workbook.add_worksheet().set_name("Week 2").unwrap().write(0, 0, "X").unwrap();
    let expected = ["Week 1:2: |João|10||2026-03-14", "Week 1:1000001: -8", "Week 2:1: X"];
    assert_eq!(rows(workbook.save_to_buffer().unwrap()).unwrap(), expected);
}

#[test]
fn a_small_workbook_cannot_take_much_memory() {
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    packed.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    packed.write_all(&vec![b' '; 33 << 20]).unwrap();

    let (mut one_text, mut far_columns, text) = (Workbook::new(), Workbook::new(), "x".repeat(32_000));
    one_text.add_worksheet().write_column(0, 0, [text.as_str(); 1_100]).unwrap();
    far_columns.add_worksheet().write_column(0, 16_000, [1; 300]).unwrap();
    let [one_text, far_columns] = [one_text, far_columns].map(|mut workbook| workbook.save_to_buffer().unwrap());
    for bytes in [packed.finish().unwrap().into_inner(), one_text, far_columns] {
        assert!(bytes.len() < 1 << 20);
        assert!(rows(bytes).unwrap_err().contains("unpacks to more than 32 MiB"));
    }
}

#[test]
fn a_headings_words_lose_their_case_accents_and_punctuation() {
    assert_eq!(
        words(" PONTUAÇÃO_2 (totalScore) f10t1 1º"),
        ["pontuacao", "2", "total", "score", "f", "10", "t", "1", "1", "o"]
    );
}
