//! The rules of a lane. They are pure, and know nothing of scoring but what a [`Progress`] tells them.
//!
//! [`Session::decide`] checks a [`Command`] and gives an [`Event`]; [`Session::apply`] makes it so.

mod apply;
mod clock;
mod command;
mod correction;
mod error;
mod event;
mod game;
mod guests;
mod late;
mod line;
mod matches;
mod numbers;
mod party;
mod player;
mod session;
#[cfg(test)]
mod tests;
mod undo;
mod usage;

pub(crate) use self::{
    clock::{Clock, check_minutes},
    command::{Command, PlayerChange, check_games_bought},
    error::{Error, Misfit},
    event::{Bowled, Event, HandOver, Opening, Options, Replacement, Resumption},
    game::Title,
    late::Hold,
    line::{Ball, Line, Moment, Progress},
    matches::{Entry, Fixture, Score, Side, SideTerms, Terms, check_pair},
    numbers::{Discipline, FRAMES_IN_A_GAME, FrameNumber, GameNumber, LaneNumber, MAX_PLAYERS, NoTap, PlayerId},
    party::check_party_size,
    player::{Handicap, HandicapBasis, NewPlayer, Player},
    session::Session,
    undo::{Step, StepKind},
    usage::Stay,
};
