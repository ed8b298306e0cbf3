//! Conversions between the rules' types and protobuf: requests, replies and stored events.

pub(crate) mod dates;
mod enums;
pub(crate) mod lanes;
mod people;
pub(crate) mod request;
mod scope;
mod status;
mod stored;
pub(crate) mod view;

pub(crate) use self::{scope::View, status::malformed_files};
