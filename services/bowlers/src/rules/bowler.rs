//! A person, and when two may be made one.

/// Each merged id costs its own reads whenever the bowler's figures are read.
pub(crate) const MAX_MERGED: usize = 20;

#[derive(Clone)]
pub(crate) struct Bowler {
    pub(crate) name: String,
    /// The games of these ids are theirs too.
    pub(crate) merged_ids: Vec<String>,
    pub(crate) demo: bool,
    pub(crate) end: Option<End>,
}

#[derive(Clone)]
pub(crate) enum End {
    MergedInto(String),
    Removed,
}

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

impl Bowler {
    /// The ids that this bowler gains when `other`, whose id is `other_id`, is merged into them.
    pub(crate) fn absorb(&self, other_id: &str, other: &Self) -> Result<Vec<String>, Error> {
        if self.demo || other.demo {
            return Err(Error::DemoMerged);
        }
        let ids = [&[other_id.to_owned()], other.merged_ids.as_slice()].concat();
        if self.merged_ids.len() + ids.len() > MAX_MERGED { Err(Error::TooManyMerged) } else { Ok(ids) }
    }
}
