//! Games as text.

mod balls;
mod frames;
mod mark;
mod read;
mod sheet;
mod spelling;
mod write;

pub(crate) use balls::one_ball;
pub(crate) use frames::cells;
pub(crate) use read::{MAX_BYTES, counts_first, marks_first};
pub use sheet::deal;
pub(crate) use write::{notation, text};
