//! The rules of a lane. They are pure, and know nothing of scoring but what a [`Progress`] tells them.
//!
//! `commands` checks a wish against a [`Session`] and gives an [`Event`]; [`Session::apply`] makes it so.

mod commands;
mod error;
mod event;
mod game;
mod player;
mod session;

pub(crate) use self::{
    commands::{PlayerChange, check_games_bought, check_party_size},
    error::Error,
    event::{Bowled, Event, Opening, Replacement},
    game::{Ball, Line, Progress, Title},
    player::{Handicap, HandicapBasis, NewPlayer, Player, PlayerId},
    session::Session,
};

const MAX_PLAYERS: usize = 6;
const MAX_GAMES: i32 = 100;

/// Those who have left are remembered for the history, so their number needs a bound too.
const MAX_PLAYERS_EVER: usize = 100;

/// The item with this number, counting from 1.
fn nth<T>(items: &[T], number: i32) -> Option<&T> {
    items.get(index(number)?)
}

fn index(number: i32) -> Option<usize> {
    usize::try_from(number).ok()?.checked_sub(1)
}

/// The number of items in a list that the rules keep short.
fn count<T>(items: &[T]) -> i32 {
    i32::try_from(items.len()).unwrap_or(i32::MAX)
}
