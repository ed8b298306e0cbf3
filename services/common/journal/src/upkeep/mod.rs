//! Checking, backing up, restoring and copying a venue's journals.
//!
//! Each function takes all the journals that the release has, sources before their consumers, and passes over those that
//! the venue has never started.

mod backup;
mod check;
mod checker;
mod copy;
mod folder;
mod repair;
mod report;
mod restore;

pub use self::{
    backup::backup,
    check::check,
    copy::copy,
    repair::repair,
    report::Report,
    restore::{Restore, restore},
};
