//! What the rules do not allow.

use super::{Overflow, table::MAX_MOVES};

/// Why a request is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error("the game is over, as one player is left; undo the last move or end the table")]
    GameOver,
    #[error("the table has reached its limit of {MAX_MOVES} moves; end it")]
    TooManyMoves,
    #[error("there is no move to undo; roll first")]
    NothingToUndo,
    #[error(transparent)]
    Overflow(#[from] Overflow),
}

/// Why an event cannot follow those before it. No event that the rules give is such a one.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("the table is not created first")]
    NotCreated,
    #[error("the table is created twice")]
    CreatedTwice,
    #[error("its board cannot be read")]
    Board,
    #[error("its rule is unknown")]
    Rule,
    #[error("the die is impossible")]
    Die,
    #[error(transparent)]
    Unplayable(#[from] Error),
}
