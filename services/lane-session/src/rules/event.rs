//! What can happen in a session. An event holds every decision that rested on a score, so applying it needs none.

use super::{Ball, HandicapBasis, Player, PlayerId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Opened(Opening),
    Bowled(Bowled),
    Corrected(Replacement),
    Undone(Replacement),
    PlayerAdded(Player),
    PlayerUpdated(Player),
    PlayerRemoved { player: PlayerId, keeps_line: bool },
    GameStarted(i32),
    GamesBought(i32),
    Moved(i32),
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opening {
    pub(crate) lane: i32,
    pub(crate) players: Vec<Player>,
    /// Only handed on to the scoring service.
    pub(crate) discipline: i32,
    pub(crate) basis: HandicapBasis,
    pub(crate) games_bought: i32,
    pub(crate) demo: bool,
    pub(crate) balls: Vec<Bowled>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bowled {
    pub(crate) game: i32,
    pub(crate) player: PlayerId,
    pub(crate) frame: i32,
    pub(crate) ball: Ball,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replacement {
    pub(crate) game: i32,
    pub(crate) player: PlayerId,
    pub(crate) frame: i32,
    pub(crate) before: Vec<Ball>,
    pub(crate) after: Vec<Ball>,
}
