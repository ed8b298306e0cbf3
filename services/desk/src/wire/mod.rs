//! Conversions between the rules' types and what is sent or stored.

pub(crate) mod lanes;
mod people;
pub(crate) mod projection;
pub(crate) mod request;
mod status;
mod stored;
mod time;
pub(crate) mod view;
