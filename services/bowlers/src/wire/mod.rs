//! Conversions between the rules' types and protobuf.

pub(crate) mod lines;
pub(crate) mod request;
pub(crate) mod search;
pub(crate) mod status;
mod stored;
pub(crate) mod view;
