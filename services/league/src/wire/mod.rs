//! Conversions between the rules' types and protobuf: requests, replies and stored events.

mod enums;
mod erasure;
pub(crate) mod facts;
pub(crate) mod lanes;
pub(crate) mod request;
mod scope;
pub(crate) mod status;
mod stored;
pub(crate) mod view;

pub(crate) use self::scope::View;
