//! Reads tabuleiro.txt.

use std::collections::BTreeMap;

use super::{
    amount,
    error::{Fault, FileError},
    heading,
    lines::{Input, Lines},
    row::{self, Row},
};
use crate::rules::{Board, Property, PropertyType, Square};

pub(crate) fn read_board(input: Input, max_squares: usize, warnings: &mut Vec<String>) -> Result<Board, FileError> {
    let mut lines = Lines::open(input, warnings)?;
    let count = |text: &str| Ok(row::whole(row::unquote(text)));
    let (header_line, count) = heading::header(&mut lines, "the number of squares", count)?;

    let mut squares = Squares::default();
    let mut next = heading::first_row(&mut lines)?;
    let separator = next.as_ref().map_or(b';', |line| row::separator(&line.text));
    while let Some(line) = next {
        parse_square(&Row::split(&line.text, separator), max_squares)
            .and_then(|(position, square)| squares.add(line.number, position, square))
            .map_err(|fault| lines.error(line.number, fault))?;
        next = lines.next()?;
    }

    if let Some((line, fault)) = squares.gap() {
        return Err(lines.error(line, fault));
    }
    let squares: Vec<_> = squares.by_position.into_values().map(|(_, square)| square).collect();
    if count != squares.len() {
        let found = squares.len();
        lines.warn(header_line, format_args!("the header's count of squares is wrong; going by the {found} found"));
    }
    Board::new(squares).ok_or_else(|| lines.error(header_line, Fault::NoStart))
}

fn parse_square(row: &Row, max_squares: usize) -> Result<(usize, Square), Fault> {
    const KINDS: &str = "1 (start), 2 (skip) or 3 (property)";
    const TYPES: &str = "1 (residence), 2 (commerce), 3 (industry), 4 (hotel) or 5 (hospital)";

    let [id, position, kind, details @ ..] = row.fields.as_slice() else {
        return Err(row.lacks(&["id", "position", "kind"]));
    };
    row::value("id", id, "a whole number", Some)?;
    let positions = format_args!("1 to the number of squares, whose limit is {max_squares}");
    let position = row::value("position", position, positions, |n| (1..=max_squares).contains(&n).then_some(n))?;
    let square = match (row::value("kind", kind, KINDS, |n| (1..=3).contains(&n).then_some(n))?, details) {
        (1, _) => Square::Start,
        (2, _) => Square::Skip,
        (_, [kind, price, rent]) => Square::Property(Property::new(
            row::value("property type", kind, TYPES, PropertyType::from_number)?,
            amount::money("price", price)?,
            amount::percent("rent", rent)?,
        )?),
        _ => return Err(row.lacks(&["id", "position", "3", "type", "price", "rent"])),
    };
    Ok((position, square))
}

/// The squares so far, each with its line.
#[derive(Default)]
struct Squares {
    by_position: BTreeMap<usize, (u64, Square)>,
    start_line: Option<u64>,
}

impl Squares {
    fn add(&mut self, line: u64, position: usize, square: Square) -> Result<(), Fault> {
        if let Some((first, _)) = self.by_position.insert(position, (line, square)) {
            return Err(Fault::RepeatedPosition { position, first });
        }
        if square == Square::Start
            && let Some(first) = self.start_line.replace(line)
        {
            return Err(Fault::SecondStart { first });
        }
        Ok(())
    }

    /// A missing position has no line of its own, so the first line with a position too high is blamed.
    fn gap(&self) -> Option<(u64, Fault)> {
        let squares = self.by_position.len();
        let (&position, &(line, _)) = self.by_position.range(squares + 1..).min_by_key(|(_, (line, _))| line)?;
        let missing = (1..=squares).find(|position| !self.by_position.contains_key(position))?;
        Some((line, Fault::MissingPosition { position, missing, squares }))
    }
}
