//! The one form that `encoding_rs_io` cannot read: a file that is not UTF-8, and has no byte order mark to say so.
//!
//! A general detector will not do, since it takes a row of marks with `×` and `–` for Cyrillic.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// UTF-16 shows itself by the zero half of each digit and letter.
pub(crate) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0.iter().take(64);
    let is_mostly = |zero: usize| 2 * units.clone().filter(|unit| unit.get(zero) == Some(&0)).count() > units.len();
    [UTF_16BE, UTF_16LE].into_iter().zip(0..).find_map(|(encoding, zero)| is_mostly(zero).then_some(encoding))
}

pub(crate) fn line(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}
