//! What a check finds.

use std::fmt::Display;

/// The most findings that a report spells out. It counts them all.
const MAX_FINDINGS: usize = 100;

/// The outcome of checking one journal.
#[derive(Default)]
pub struct Report {
    /// The file, or the place in PostgreSQL.
    pub subject: String,
    /// What one record is called.
    pub journal: &'static str,
    /// The records checked.
    pub records: u64,
    /// Records whose events cannot be read, apart from those that are accepted as such. Only a backup brings them back.
    pub damaged: u64,
    /// Faults in what is derived from the events. A repair counts those that it has mended.
    pub derived: u64,
    /// The first findings, a sentence each.
    pub findings: Vec<String>,
    /// The number of those after them.
    pub more: u64,
}

impl Report {
    pub(super) fn new(subject: impl Display, journal: &'static str) -> Self {
        Self { subject: subject.to_string(), journal, ..Self::default() }
    }

    pub(super) fn add(&mut self, finding: impl Display) {
        if self.findings.len() < MAX_FINDINGS {
            self.findings.push(finding.to_string());
        } else {
            self.more += 1;
        }
    }
}
