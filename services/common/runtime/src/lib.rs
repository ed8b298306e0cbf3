//! What every Boliche server needs: listening, health, reflection, limits, shutdown, channels and telemetry.
//!
//! A service wraps its tonic server in an [`App`]. [`Server`] puts an app on a port, and a [`Channel`] calls one, over
//! the network or within the process.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod admission;
mod app;
mod caller;
mod channel;
mod context;
mod descriptors;
mod fields;
mod framing;
pub mod gzip;
pub mod heavy;
mod json;
mod lane_set;
mod replies;
mod serve;
mod server;
mod socket;
mod status;
pub mod telemetry;
mod tls;

pub use admission::Ticket;
pub use app::{App, AppBuilder};
pub use caller::{Caller, stamp_actor};
pub use channel::{Address, Channel};
pub use context::actor;
pub use descriptors::{descriptors, disciplines};
pub use fields::{check_id, check_name, check_range, check_required_text, check_text};
pub use framing::call_encoded;
pub use json::{encoded_to_json, to_json};
pub use lane_set::LaneSet;
pub use replies::{Reply, ReplyStream, check_reply_size, count, without_repeats};
pub use server::Server;
pub use status::{
    invalid, is_retryable, reason, refusal, refusal_with, shutting_down, too_intricate, too_large, unsupported_encoding,
};
pub use tls::{TlsError, TlsIdentity, TlsTrust};

/// The most bytes in a request or a reply, which is also what gRPC clients accept by default.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;

/// The most messages within one request. An empty one takes two bytes to send and about a hundred to hold, and the
/// largest batch of games has 320,000.
pub const MAX_NESTED_MESSAGES: usize = 400_000;

/// An HTTP request that may carry a gRPC call.
pub type Request = http::Request<tonic::body::Body>;

/// An HTTP response that may carry a gRPC reply.
pub type Response = http::Response<tonic::body::Body>;
