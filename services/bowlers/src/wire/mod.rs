//! Conversions between the rules' types and protobuf.

mod erasure;
pub(crate) mod lanes;
pub(crate) mod request;
pub(crate) mod search;
pub(crate) mod status;
mod stored;
pub(crate) mod view;
