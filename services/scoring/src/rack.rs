//! The racks as data: their pins, with each one's place and value.

/// One pin of a full rack. Its place is as the bowler sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pin {
    /// What [`Pins`](crate::Pins) calls it.
    pub number: u8,
    /// From 1 at the back.
    pub row: u8,
    /// From 1 at the left. Pins that stand side by side are at least two apart.
    pub column: u8,
    /// What it counts when it falls.
    pub value: u8,
}

const fn pin(number: u8, (row, column): (u8, u8), value: u8) -> Pin {
    Pin { number, row, column, value }
}

#[rustfmt::skip]
pub(crate) const TEN_PINS: [Pin; 10] = [
    pin(7, (1, 1), 1), pin(8, (1, 3), 1), pin(9, (1, 5), 1), pin(10, (1, 7), 1),
    pin(4, (2, 2), 1), pin(5, (2, 4), 1), pin(6, (2, 6), 1),
    pin(2, (3, 3), 1), pin(3, (3, 5), 1),
    pin(1, (4, 4), 1),
];

pub(crate) const FIVE_PINS: [Pin; 5] =
    [pin(1, (1, 1), 2), pin(2, (2, 2), 3), pin(3, (3, 3), 5), pin(4, (2, 4), 3), pin(5, (1, 5), 2)];
