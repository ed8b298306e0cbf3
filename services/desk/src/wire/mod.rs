//! Conversions between the rules' types and what is sent or stored.

mod erasure;
pub(crate) mod lanes;
pub(crate) mod projection;
pub(crate) mod request;
pub(crate) mod status;
mod stored;
mod time;
pub(crate) mod view;
