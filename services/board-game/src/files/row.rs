//! Splits a line into fields, and recognises whole numbers and `DUMP`.

use boliche_text::is_padding;

use super::error::Fault;

pub(super) const SEPARATORS: [char; 3] = [';', ',', '\t'];

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// Drops empty trailing fields, and quotes around the whole line. Nothing is left of a row of bare separators.
pub(super) fn unpad(line: &str) -> &str {
    let line = line.trim_start_matches(is_padding);
    let line = line.trim_end_matches(|c| is_padding(c) || is_quote(c) || SEPARATORS.contains(&c));
    match line.strip_prefix(is_quote) {
        // The closing quote went with the padding.
        Some(inside) if !inside.contains(is_quote) => inside,
        _ => line,
    }
}

pub(super) fn unquote(field: &str) -> &str {
    field.trim_matches(|c| is_padding(c) || is_quote(c))
}

/// The separator of a file whose first row is this. A comma may be a decimal mark, and a tab mere white space.
pub(super) fn separator(line: &str) -> u8 {
    match SEPARATORS.map(|separator| line.matches(separator).count()) {
        [0, commas, tabs] if tabs > commas => b'\t',
        [0, commas, _] if commas > 0 => b',',
        _ => b';',
    }
}

/// Digits alone, or with the `.0` that a data frame adds. A number too large for any limit becomes `usize::MAX`.
pub(super) fn whole(field: &str) -> Option<usize> {
    let digits = field.strip_suffix(".0").unwrap_or(field);
    is_digits(digits).then(|| digits.parse().unwrap_or(usize::MAX))
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `DUMP` in either case, alone or after an id.
pub(super) fn is_dump(text: &str) -> bool {
    let (id, word) = text.rsplit_once(SEPARATORS).unwrap_or(("", text));
    let id = || unquote(id.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)));
    unquote(word).eq_ignore_ascii_case("DUMP") && (id().is_empty() || whole(id()).is_some())
}

/// Reads a whole number that `accept` turns into a value.
pub(super) fn value<T>(
    name: &'static str,
    field: &str,
    expected: impl ToString,
    accept: impl FnOnce(usize) -> Option<T>,
) -> Result<T, Fault> {
    let wrong = || Fault::Value { name, found: field.into(), expected: expected.to_string() };
    whole(field).and_then(accept).ok_or_else(wrong)
}

pub(super) struct Row<'a> {
    text: &'a str,
    separator: char,
    pub(super) fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub(super) fn split(text: &'a str, separator: u8) -> Self {
        let (separator, mut quoted) = (char::from(separator), false);
        let ends_field = |c| {
            quoted ^= c == '"';
            c == separator && !quoted
        };
        let mut fields: Vec<_> = text.split(ends_field).map(unquote).collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Self { text, separator, fields }
    }

    /// The row does not have these columns.
    pub(super) fn lacks(&self, columns: &[&str]) -> Fault {
        let expected = columns.join(&self.separator.escape_debug().to_string());
        Fault::Fields { found: self.text.into(), count: self.fields.len(), expected }
    }
}
