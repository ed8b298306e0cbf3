//! Every bowler's games, and their sums by day, month and year, as the entries of a consumer of the lanes' feed.
//!
//! A game is filed under the id that it was bowled with. The ledger knows nothing of names and merges, so it can be
//! dropped and made again, and a merge moves nothing.

mod filing;
mod follow;
mod keys;
mod reading;

use boliche_journal::{Damage, Error};
use prost::Message;

pub(crate) use self::{
    filing::DemoEntries,
    follow::follow,
    reading::{Games, briefs},
};

/// The consumer's name, which is stored.
pub(crate) const CONSUMER: &str = "games";

fn decode<Stored: Message + Default, T: From<Stored>>(value: &[u8]) -> Result<T, Error> {
    Stored::decode(value).map(T::from).map_err(|_| Damage::new("an entry of a bowler's games is malformed").into())
}
