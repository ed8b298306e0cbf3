//! The rules of a lane. They are pure, and know nothing of scoring but what a [`Progress`] tells them.
//!
//! [`Session::decide`] checks a [`Command`] and gives an [`Event`]; [`Session::apply`] makes it so.

mod apply;
mod command;
mod error;
mod event;
mod game;
mod line;
mod numbers;
mod player;
mod session;
#[cfg(test)]
mod tests;
mod undo;

pub(crate) use self::{
    command::{Command, PlayerChange, check_games_bought, check_party_size},
    error::{Error, Misfit},
    event::{Bowled, Event, Opening, Replacement},
    game::Title,
    line::{Ball, Line, Moment, Progress},
    numbers::{Discipline, FrameNumber, GameNumber, LaneNumber, NoTap, PlayerId},
    player::{Handicap, HandicapBasis, NewPlayer, Player},
    session::Session,
};
