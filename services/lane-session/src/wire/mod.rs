//! Conversions between the rules' types and protobuf messages.

pub(crate) mod facts;
pub(crate) mod history;
pub(crate) mod projection;
pub(crate) mod request;
pub(crate) mod scoreboard;
mod status;
mod stored;
pub(crate) mod summary;
pub(crate) mod view;
