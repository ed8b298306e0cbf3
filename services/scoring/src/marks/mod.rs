//! Games as text.

mod read;
mod write;

pub(crate) use read::{MAX_BYTES, read};
pub(crate) use write::{notation, text};
