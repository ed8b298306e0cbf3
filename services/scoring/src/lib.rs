//! Bowling scores: ten-pin, no-tap, current-frame, candlepin, duckpin and five-pin.
//!
//! ```
//! use boliche_scoring::{Ball, Game, Pins, Rules, score_game};
//!
//! assert_eq!(score_game(&[10; 12])?, 300);
//!
//! let mut game = Game::from_marks(Rules::default(), "X 7/")?;
//! game.roll(Ball::leaving(Pins::new([7, 10])?))?;
//! assert_eq!(game.text(), "[X], [7, /], [S8, _]");
//! assert_eq!((game.total(), game.max_possible()), (38, 268));
//!
//! let refused = game.roll(Ball::new(3)).unwrap_err();
//! assert_eq!(refused.to_string(), "roll 5 (frame 3) knocks down 3 pins, but only 2 are standing");
//! # Ok::<(), boliche_scoring::Error>(())
//! ```
//!
//! The rules do no I/O, and scoring allocates nothing. The feature `server` adds the gRPC service.

mod ball;
mod deck;
mod error;
mod five_pin;
mod frame;
mod game;
mod marks;
mod pins;
mod rack;
mod rules;
#[cfg(feature = "server")]
mod service;
mod statistics;
mod step;
#[cfg(feature = "server")]
mod wire;

pub use ball::{Ball, Mark, ScoredBall};
pub use error::{Cause, Error};
pub use frame::Frame;
pub use game::Game;
pub use marks::deal;
pub use pins::Pins;
pub use rack::Pin;
pub use rules::{Discipline, Rules};
#[cfg(feature = "server")]
pub use service::app;
pub use statistics::Statistics;
pub use step::NextBall;

/// The total of a finished ten-pin game, from the pins that each ball knocked down.
///
/// # Errors
///
/// A roll is impossible, or the game is not finished. [`Game`] scores one in progress.
pub fn score_game(rolls: &[impl Copy + Into<i64>]) -> Result<u16, Error> {
    let game = Game::from_rolls(Rules::default(), rolls)?;
    if game.is_complete() { Ok(game.total()) } else { Err(game.refuse(Cause::Unfinished)) }
}
