//! What the rules do not allow.

use super::MAX_MERGED;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("the two ids are the same bowler")]
    SameBowler,
    #[error("a simulated bowler cannot be merged")]
    DemoMerged,
    #[error("at most {MAX_MERGED} bowlers can be merged into one")]
    TooManyMerged,
    #[error("only a simulated or damaged bowler can be removed; rename this one, or merge them into another")]
    NotRemovable,
}
