//! Reads lines of text as people save them, in bounded memory: UTF-8, UTF-16 or Windows-1252, with LF, CRLF or CR.
//! It also folds names for searching and comparing, and finds names and phones in free text.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod chars;
mod lines;
mod mentions;
mod name;
mod unmarked;

pub use chars::{is_control, is_padding};
pub use lines::{Lines, TooLong};
pub use mentions::{name_mentions, phone_mentions};
pub use name::{first_name_first, folded, name_key, name_words};
