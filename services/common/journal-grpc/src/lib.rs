//! Where the journal meets the API's conventions, for the gRPC face of each service that stores anything.
//!
//! This crate is an internal part of `boliche`, and is versioned with it.

mod erasure;
mod feed;
pub mod guests;
mod lanes;
mod page;
mod request;
mod status;

use std::time::Duration;

pub use erasure::{Erasable, Eraser, Erasures};
pub use feed::feed_pages;
pub use lanes::{lane_answer, lane_feed};
pub use page::{Page, Paging, page_size, row_token};
pub use request::{conditions, parse_date, record_id, search_words};
pub use status::{replies, status, status_of};

/// How long a demo's record is kept once it has closed.
pub const DEMO_RETENTION: Duration = Duration::from_secs(10 * 60);
