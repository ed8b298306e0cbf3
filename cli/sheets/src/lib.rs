//! Reads files of bowling games: a game on each line, or a score sheet whose header tells its columns apart.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod bare;
mod boxes;
mod column;
mod doubtful;
mod headed;
mod header;
mod reader;
mod text;

use boliche_scoring::{Discipline, Game, Rules};
use boliche_table::Place;

pub use reader::Sheets;

/// How games are read, unless a row's own columns say otherwise.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// How they are scored.
    pub discipline: Discipline,
    /// The count that scores as a strike.
    pub no_tap: Option<u8>,
    /// Plain numbers are marks wherever they can be, so that `81 72` is two frames.
    pub marks: bool,
}

impl Options {
    /// The rules, or why they cannot go together.
    pub fn rules(self) -> Result<Rules, String> {
        let plain = Rules::new(self.discipline);
        self.no_tap.map_or(Ok(plain), |pins| plain.with_no_tap(pins)).map_err(|error| error.to_string())
    }

    /// Reads one game, or says what is wrong with it.
    pub fn game(self, text: &str) -> Result<Game, String> {
        text::game(self, text)
    }
}

/// What a file holds, in its order.
#[derive(Debug)]
pub enum Entry {
    /// A row's game.
    Game(Box<Scored>),
    /// A doubt, which keeps no game from being scored.
    Warning(Place, String),
    /// Why a row, or a whole sheet, has no score.
    Error(Place, String),
}

/// A game, and what its row says about it.
#[derive(Debug)]
pub struct Scored {
    /// The game.
    pub game: Game,
    /// Its bowler; empty if the row names none.
    pub bowler: String,
    /// Each cell that labels it, after its column's name.
    pub labels: Vec<(String, String)>,
    warning: Option<String>,
}

/// Why a row has no score.
enum Failure {
    Row(String),
    /// The cause would spoil the other rows of its sheet too.
    Layout(String),
    /// It holds each frame's running total, as a row under a game's marks may.
    RunningTotals,
}
