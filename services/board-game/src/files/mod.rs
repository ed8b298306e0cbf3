//! tabuleiro.txt and jogadas.txt, read as people really save them and written clean.

mod amount;
mod board;
mod clean;
mod error;
mod export;
mod heading;
mod lines;
mod plays;
mod row;
#[cfg(test)]
mod tests;

pub(crate) use board::read_board;
pub use error::FileError;
pub(crate) use export::{write_board, write_plays};
pub use lines::Input;
pub(crate) use plays::read_plays;
