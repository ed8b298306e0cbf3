//! What can happen in a session. An event holds every decision that rested on a score, so applying it needs none.

use super::{
    line::Ball,
    numbers::{Discipline, FrameNumber, GameNumber, LaneNumber, PlayerId},
    player::{HandicapBasis, Player},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Opened(Opening),
    Bowled(Bowled),
    Corrected(Replacement),
    Undone(Replacement),
    PlayerAdded(Player),
    PlayerUpdated(Player),
    PlayerRemoved { player: PlayerId, keeps_line: bool },
    GameStarted(GameNumber),
    GamesBought(i32),
    Moved(LaneNumber),
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opening {
    pub(crate) lane: LaneNumber,
    pub(crate) players: Vec<Player>,
    pub(crate) discipline: Discipline,
    pub(crate) basis: HandicapBasis,
    pub(crate) games_bought: i32,
    pub(crate) demo: bool,
    pub(crate) balls: Vec<Bowled>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bowled {
    pub(crate) game: GameNumber,
    pub(crate) player: PlayerId,
    pub(crate) frame: FrameNumber,
    pub(crate) ball: Ball,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replacement {
    pub(crate) game: GameNumber,
    pub(crate) player: PlayerId,
    pub(crate) frame: FrameNumber,
    pub(crate) before: Vec<Ball>,
    pub(crate) after: Vec<Ball>,
    /// The line is known to have been finished before.
    pub(crate) was_finished: bool,
}
