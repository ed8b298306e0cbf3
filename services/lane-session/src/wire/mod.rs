//! Conversions between the rules' types and protobuf messages.

pub(crate) mod earlier;
pub(crate) mod encoded;
mod erasure;
pub(crate) mod facts;
pub(crate) mod history;
pub(crate) mod late;
pub(crate) mod match_request;
pub(crate) mod match_view;
pub(crate) mod projection;
pub(crate) mod request;
pub(crate) mod scale;
pub(crate) mod scoreboard;
pub(crate) mod search;
pub(crate) mod status;
mod stored;
pub(crate) mod summary;
pub(crate) mod usage;
pub(crate) mod view;
