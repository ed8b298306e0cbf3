//! Durable records for any service, on SQLite or PostgreSQL.
//!
//! A record is a list of events. A service describes its records with a [`Model`], and a [`Store`] does the rest: it
//! loads a record, has the service decide a command against it, commits the event, and only then publishes the new state
//! and answers. The same commit writes three things that the model derives:
//!
//! - **claims**: keys that only one record may hold;
//! - **rows**: entries in sorted lists;
//! - **facts**: what other services should hear, which a [`Consumer`] follows as a feed.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod command;
mod consumer;
mod error;
mod feed;
mod figures;
mod files;
mod journal;
mod list;
mod model;
mod projection;
mod record;
mod sql;
mod storage;
mod store;
mod time;
pub mod upkeep;

pub use command::{Conditions, Decision, Outcome, Receipt, Subject, Target};
pub use consumer::{Batch, Consumer, Entry, FeedError};
pub use error::{Damage, DatabaseError, Error, Failure, StorageError};
pub use feed::{FeedPage, WATCH_PAGE_SIZE};
pub use figures::{Figures, Progress};
pub use journal::Journal;
pub use list::{Found, ListQuery, Listed, PrefixQuery};
pub use model::{Fact, Model};
pub use projection::{Projection, Row, RowKey};
pub use record::{Record, Stored};
pub use storage::{Database, Storage};
pub use store::{Current, MAX_EVENTS, Store, Watch};
pub use time::Time;
