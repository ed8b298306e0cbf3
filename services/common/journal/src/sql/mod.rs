//! All the SQL. One text serves SQLite and PostgreSQL, with `{j}` for the journal's name.

mod connection;
pub(crate) mod consumed;
pub(crate) mod derived;
pub(crate) mod facts;
mod health;
pub(crate) mod lists;
mod location;
mod log;
pub(crate) mod migrate;
mod notify;
mod postgres;
pub(crate) mod read;
mod readers;
pub(crate) mod replay;
pub(crate) mod rewrite;
pub(crate) mod size;
pub(crate) mod sqlite;
mod start;
mod statement;
pub(crate) mod tables;
mod write;
mod writer;

pub use self::consumed::Entry;
pub(crate) use self::{
    connection::Connection, consumed::Advance, location::Location, log::EventLog, readers::ReadConnections,
    write::Append,
};

/// The version of the tables, and of the events in them.
pub(crate) const FORMAT: i64 = 2;

/// Neither database notices a flipped bit inside a value, which could be any other figure.
fn checksum(payload: &[u8]) -> i64 {
    crc32fast::hash(payload).into()
}
