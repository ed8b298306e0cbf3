//! What stands above the data: a header, with perhaps a title over it and column names under it.

use super::{
    error::{Fault, FileError, Quoted},
    lines::{Line, Lines},
    row::{self, SEPARATORS, is_dump},
};

/// Reads the header with `parse`, which answers `None` to a line of data. Gives its line number too.
pub(super) fn header<T>(
    lines: &mut Lines,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Result<Option<T>, Fault>,
) -> Result<(u64, T), FileError> {
    let (title, line) = skip_titles(lines, is_title)?;
    if let Some(line) = &line
        && let Some(header) = parse(&line.text).map_err(|fault| lines.error(line.number, fault))?
    {
        return Ok((line.number, header));
    }
    // What passed for a title stands where the header should, and may be a mistyped one.
    Err(match title.or(line) {
        Some(line) => lines.error(line.number, Fault::NoHeader { found: line.text.as_str().into(), expected }),
        None => lines.error(1, Fault::Empty(expected)),
    })
}

/// The first line of data after the header.
pub(super) fn first_row(lines: &mut Lines) -> Result<Option<Line>, FileError> {
    Ok(skip_titles(lines, is_column_names)?.1)
}

/// Gives the last line skipped and the first one kept.
fn skip_titles(lines: &mut Lines, skips: fn(&str) -> bool) -> Result<(Option<Line>, Option<Line>), FileError> {
    let (mut first, mut last, mut line) = (None, None, lines.next()?);
    while let Some(title) = line.take_if(|line| skips(&line.text) && !is_dump(&line.text)) {
        first.get_or_insert_with(|| (title.number, Quoted::from(title.text.as_str())));
        (last, line) = (Some(title), lines.next()?);
    }
    if let (Some((number, text)), Some(last)) = (first, &last) {
        let more =
            if last.number > number { format!(", as is the rest up to line {}", last.number) } else { String::new() };
        lines.warn(number, format_args!("{text} is skipped as a title or column names{more}"));
    }
    Ok((last, line))
}

/// Above the header, skipping too much is safe: the header is then found missing.
fn is_title(text: &str) -> bool {
    // A header has at most three fields, but the commas of an amount may look like more.
    let first: Vec<_> = fields(text).take(3).collect();
    2 * first.iter().filter(|field| row::whole(field).is_some()).count() <= first.len()
}

/// Below the header, skipping too much would lose a mistyped move. So no field may be a number, and words must
/// outweigh whatever digits there are: `Round 1` is skipped, but neither `l;1;3` nor `1 1 x`.
fn is_column_names(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    fields(text).all(|field| row::whole(field).is_none()) && (numbers == 0 || letters > numbers)
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| c == '%' || SEPARATORS.contains(&c)).map(row::unquote).filter(|field| !field.is_empty())
}
