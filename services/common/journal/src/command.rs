//! What every call that changes something has in common.

use boliche_runtime::{Caller, check_text};
use sha2::{Digest, Sha256};
use tonic::{Request, Status};

const MAX_REQUEST_ID_CHARS: usize = 128;

/// Who asks for a change, and on what conditions.
pub struct Command {
    pub(crate) caller: Caller,
    pub(crate) receipt: Option<Receipt>,
    pub(crate) expected_revision: Option<i64>,
}

/// Stored with an event, to know a repeat of its request from another use of the same id.
#[derive(Clone)]
pub(crate) struct Receipt {
    pub(crate) request_id: String,
    pub(crate) fingerprint: Vec<u8>,
}

/// The record that a command is for.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The one with this id.
    Id(&'a str),
    /// Whichever is open on this lane.
    Lane(u32),
}

impl Command {
    /// Takes a request, with its `request_id` (empty for none) and its `expected_revision`.
    pub fn new<R: prost::Name>(
        request: &Request<R>,
        request_id: &str,
        expected_revision: Option<i64>,
    ) -> Result<Self, Status> {
        check_text("request_id", "INVALID_REQUEST_ID", request_id, MAX_REQUEST_ID_CHARS)?;
        let receipt = (!request_id.is_empty()).then(|| {
            let digest = Sha256::new_with_prefix(R::NAME).chain_update(request.get_ref().encode_to_vec()).finalize();
            Receipt { request_id: request_id.to_owned(), fingerprint: digest.into_iter().take(16).collect() }
        });
        Ok(Self { caller: Caller::of(request), receipt, expected_revision })
    }
}
