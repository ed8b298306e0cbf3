//! The gRPC face of the lanes. Each method reads its request, asks the rules or the store, and shows the answer.

mod feed;
mod overview;
mod sessions;
mod status;

pub(crate) use self::{feed::Feed, sessions::Service};
