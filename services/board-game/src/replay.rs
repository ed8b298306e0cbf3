//! A game played from its two files, for the command and the service alike.

use std::fmt;

use boliche_proto::boardgame::v1 as api;

use crate::files::{self, FileError, Input};

const MAX_SQUARES: usize = 100_000;

/// How to play a game from its files.
#[derive(Default)]
#[non_exhaustive]
pub struct Replay<'a> {
    /// What happens to rent that a player cannot afford.
    pub bankruptcy: api::Bankruptcy,
    /// Drops `.00` from whole amounts in the report.
    pub drop_zero_cents: bool,
    /// Takes a line of text for each move: who moved where, and who paid whom.
    pub trace: Option<&'a mut dyn FnMut(fmt::Arguments)>,
}

impl Replay<'_> {
    /// Plays the game. Memory grows with the board and the players, but not with the moves.
    pub fn run(self, board: Input, plays: Input) -> Result<api::ReplayGameResponse, FileError> {
        let mut warnings = Vec::new();
        let board = files::read_board(board, MAX_SQUARES, &mut warnings)?;
        let game = files::read_plays(plays, board, self.bankruptcy.into(), self.trace, &mut warnings)?;
        let (report, statistics) = (game.report(self.drop_zero_cents), Some((&game).into()));
        Ok(api::ReplayGameResponse { report, statistics, warnings })
    }
}
