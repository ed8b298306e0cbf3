//! Any bytes as a score sheet give games, or short messages that are safe to print.

#![no_main]

use std::io::{Cursor, Write};

use boliche_sheets::{Entry, Options, Sheets};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The parts of a workbook that are read.
const PARTS: [&str; 6] = [
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A changed zip file fails its checksums, so input that starts with a form feed is packed here, a part after each.
    let file = bytes.strip_prefix(b"\x0C").map_or_else(|| bytes.to_vec(), workbook);
    let Ok(mut sheets) = Sheets::open(file.as_slice(), Options::default()) else { return };
    while let Ok(Some(entries)) = sheets.read() {
        for entry in entries {
            if let Entry::Warning(place, message) | Entry::Error(place, message) = entry {
                assert!(message.len() < 1500 && !format!("{place}{message}").contains(char::is_control), "{message}");
            }
        }
    }
});

fn workbook(parts: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in PARTS.into_iter().zip(parts.split(|&byte| byte == 0x0C)) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
