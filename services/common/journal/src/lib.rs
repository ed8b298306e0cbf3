//! The durable event log behind Boliche's lanes and tables.
//!
//! A service describes its records with a [`Model`], and a [`Store`] does the rest: it loads a record, has the service
//! check a command against it, commits the event, and only then publishes the new state and answers.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod command;
mod model;
mod page;
mod sql;
mod store;
mod time;

pub use command::{Command, Target};
pub use model::{Index, Model, Record, Score, Stored, damaged};
pub use page::{Filter, Listed, Page, Paging};
pub use sql::{Database, Error, backup, copy};
pub use store::Store;
pub use time::Time;
