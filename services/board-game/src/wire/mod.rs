//! Conversions between the rules' types and protobuf.

mod erasure;
pub(crate) mod request;
pub(crate) mod status;
pub(crate) mod view;
