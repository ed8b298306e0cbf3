//! The fields that every request about a record has.

use boliche_journal::{Conditions, Model, Receipt};
use boliche_runtime::{actor, check_text, invalid};
use tonic::Status;

pub(crate) const MAX_REQUEST_ID_CHARS: usize = 128;

/// Takes a request, with its `request_id` (empty for none) and its `expected_revision`. The actor is that of
/// the call being served.
pub fn conditions<R: prost::Name>(
    request: &R,
    request_id: &str,
    expected_revision: Option<i64>,
) -> Result<Conditions, Status> {
    check_text("request_id", "INVALID_REQUEST_ID", request_id, MAX_REQUEST_ID_CHARS)?;
    let receipt = (!request_id.is_empty()).then(|| Receipt::new(request_id, request));
    Ok(Conditions { receipt, expected_revision, actor: actor() })
}

/// Refuses an id that was left out.
pub fn record_id<M: Model>(id: &str) -> Result<&str, Status> {
    let field = || format!("{}_id", M::NAME);
    if id.is_empty() { Err(invalid(field(), "MISSING_ID", format!("{} is required", field()))) } else { Ok(id) }
}
