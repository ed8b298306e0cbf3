//! The ring of squares.

use std::sync::Arc;

use super::{Money, Overflow, Percent};

/// Numbered as in the files, the API and the stored events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PropertyType {
    Residence = 1,
    Commerce = 2,
    Industry = 3,
    Hotel = 4,
    Hospital = 5,
}

impl PropertyType {
    pub(crate) fn from_number(number: usize) -> Option<Self> {
        let all = [Self::Residence, Self::Commerce, Self::Industry, Self::Hotel, Self::Hospital];
        all.into_iter().find(|kind| *kind as usize == number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    pub(crate) kind: PropertyType,
    pub(crate) price: Money,
    pub(crate) percent: Percent,
    pub(crate) rent: Money,
}

impl Property {
    pub(crate) fn new(kind: PropertyType, price: Money, percent: Percent) -> Result<Self, Overflow> {
        Ok(Self { kind, price, percent, rent: price.share(percent)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Start,
    Skip,
    Property(Property),
}

/// A square is found by its step: how far past the start it lies. A lap is then a step that runs off the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    ring: Arc<[Square]>,
    squares_before_start: usize,
}

impl Board {
    /// Takes the squares by position. There is no board without a start.
    pub(crate) fn new(mut squares: Vec<Square>) -> Option<Self> {
        let squares_before_start = squares.iter().position(|square| *square == Square::Start)?;
        squares.rotate_left(squares_before_start);
        Some(Self { ring: squares.into(), squares_before_start })
    }

    /// The squares by step.
    pub(super) fn ring(&self) -> &[Square] {
        &self.ring
    }

    /// The position of a step, from 1.
    pub(crate) fn position(&self, step: usize) -> usize {
        let index = step + self.squares_before_start;
        index.checked_sub(self.ring.len()).unwrap_or(index) + 1
    }

    /// Each square with its step, by position.
    pub(crate) fn squares(&self) -> impl Iterator<Item = (usize, Square)> {
        let (ring, length) = (self.ring.iter().copied().enumerate(), self.ring.len());
        ring.cycle().skip(length - self.squares_before_start).take(length)
    }
}
