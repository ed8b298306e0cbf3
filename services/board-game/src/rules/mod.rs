//! The rules of the game. Replays and live tables both play through [`Game`].

mod board;
mod error;
mod game;
mod money;
mod report;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use board::{Board, Property, PropertyType, Square};
pub(crate) use error::{Error, Misfit};
pub(crate) use game::{Bankruptcy, Die, Game, Landing, Move, Player, SALARY};
pub use money::Money;
pub(crate) use money::{Overflow, Percent};
pub(crate) use table::Table;
