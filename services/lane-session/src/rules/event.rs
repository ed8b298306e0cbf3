//! What can happen in a session. An event holds every decision that rested on a score, so applying it needs none.

use super::{
    line::Ball,
    matches::{Fixture, Terms},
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
    PlayerRemoved {
        player: PlayerId,
        keeps_line: bool,
    },
    GameStarted(GameNumber),
    GamesBought(i32),
    Moved(LaneNumber),
    Closed,
    MinutesAdded(i32),
    ClockSet {
        stopped: bool,
    },
    Parked,
    /// The one event that can follow `Closed`. It begins a new record.
    Resumed(Resumption),
    Reordered(Vec<PlayerId>),
    PutUp(PlayerId),
    HandedOver(HandOver),
    HandOverUndone(HandOver),
    /// `game` is the substitute's first.
    Substituted {
        player: PlayerId,
        substitute: Player,
        game: GameNumber,
    },
    OptionsSet(Options),
    PracticeSet(bool),
    /// A ball that counts for nothing.
    Practised(LaneNumber),
    TermsSet(Terms),
}

impl Event {
    /// The frames that it gives balls which they have never had.
    pub(crate) fn corrections(&self) -> Vec<&Replacement> {
        match self {
            Self::Corrected(change) => vec![change],
            Self::HandedOver(HandOver { from, to }) => vec![from, to],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opening {
    pub(crate) lane: LaneNumber,
    pub(crate) players: Vec<Player>,
    pub(crate) discipline: Discipline,
    pub(crate) basis: HandicapBasis,
    pub(crate) games_bought: i32,
    pub(crate) minutes_bought: i32,
    pub(crate) limited_guests: bool,
    pub(crate) no_last_place: bool,
    pub(crate) demo: bool,
    pub(crate) balls: Vec<Bowled>,
    pub(crate) fixture: Option<Fixture>,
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

/// Two players' frames, which change together.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HandOver {
    pub(crate) from: Replacement,
    pub(crate) to: Replacement,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Resumption {
    /// The id of the closed session.
    pub(crate) previous: String,
    /// With none, the party is parked.
    pub(crate) lane: Option<LaneNumber>,
    /// The lines that the closed session had finished.
    pub(crate) finished: Vec<(GameNumber, PlayerId)>,
}

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) limited_guests: Option<bool>,
    pub(crate) no_last_place: Option<bool>,
}
