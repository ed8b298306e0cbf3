//! Reads lines of text as people save them, in bounded memory: UTF-8, UTF-16 or Windows-1252, with LF, CRLF or CR.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod lines;
mod unmarked;

pub use lines::{Lines, TooLong};
