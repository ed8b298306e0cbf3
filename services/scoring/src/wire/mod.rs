//! Conversions between the rules' types and protobuf.

pub(crate) mod request;
pub(crate) mod view;
