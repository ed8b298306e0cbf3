//! Reads requests, and refuses what is out of bounds by its field's name.

pub(crate) mod booking;
pub(crate) mod house;
pub(crate) mod money;
pub(crate) mod time;

use boliche_runtime::{check_range, check_text, invalid};
use tonic::Status;

use crate::rules::Cents;

const MAX_CENTS: Cents = 1_000_000_000;
const MAX_MINUTES: i32 = 1_440;
const MAX_GAMES: i32 = 100;
const MAX_NAME_CHARS: usize = 60;
const MAX_NOTE_CHARS: usize = 200;

/// One plain line, without the spaces around it.
fn text(field: &str, reason: &str, text: &str, max_chars: usize) -> Result<String, Status> {
    check_text(field, reason, text.trim_matches(' '), max_chars).map(|()| text.trim().to_owned())
}

fn at_most<T>(field: &str, reason: &str, items: &[T], limit: usize) -> Result<(), Status> {
    match items.len() > limit {
        true => Err(invalid(field, reason, format!("{field} has more than the limit of {limit} entries"))),
        false => Ok(()),
    }
}

fn price(field: &str, cents: Cents) -> Result<Cents, Status> {
    check_range(field, "INVALID_PRICE", cents, 0..=MAX_CENTS)
}

fn minutes_bought(field: &str, minutes: i32) -> Result<i32, Status> {
    check_range(field, "INVALID_MINUTES", minutes, 0..=MAX_MINUTES)
}

fn games_bought(field: &str, games: i32) -> Result<i32, Status> {
    check_range(field, "INVALID_GAMES_BOUGHT", games, 0..=MAX_GAMES)
}
