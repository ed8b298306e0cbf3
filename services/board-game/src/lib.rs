//! Banco Imobiliário: exact replays and live tables.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.
//!
//! ```
//! use boliche_board_game::{Input, Replay};
//!
//! let board = Input::new("tabuleiro.txt", "2\n1;1;1\n2;2;3;1;200;10\n".as_bytes());
//! let plays = Input::new("jogadas.txt", "3%2%1000\n1;1;1\n2;2;1\nDUMP\n".as_bytes());
//! let replayed = Replay::default().run(board, plays)?;
//! assert!(replayed.report.contains("3:1-820.00;2-980.00"));
//! # Ok::<(), boliche_board_game::FileError>(())
//! ```

mod files;
mod replay;
mod rules;
mod service;
mod wire;

pub use files::{FileError, Input};
pub use replay::Replay;
pub use rules::Money;
pub use service::{app, journal};
