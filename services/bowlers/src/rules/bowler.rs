//! A person, and when two may be made one.

use super::Error;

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
