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
    /// Records whose events cannot be read. Only a backup brings those back.
    pub damaged: u64,
    /// Faults in what is derived from the events. A repair mends them, and then counts those that it has mended.
    pub derived: u64,
    /// The first of both kinds.
    pub findings: Vec<Finding>,
}

/// One fault.
pub struct Finding {
    /// A sentence.
    pub text: String,
    /// It is in what the events derive.
    pub is_derived: bool,
}

impl Report {
    pub(super) fn new(subject: impl Display, journal: &'static str) -> Self {
        Self { subject: subject.to_string(), journal, ..Self::default() }
    }

    pub(super) fn add_damaged(&mut self, id: &str, cause: impl Display) {
        self.damaged += 1;
        self.add(format!("{} {} is damaged: {cause}", self.journal, id.escape_debug()), false);
    }

    pub(super) fn add_derived(&mut self, text: impl Display) {
        self.derived += 1;
        self.add(text.to_string(), true);
    }

    fn add(&mut self, text: String, is_derived: bool) {
        if self.findings.len() < MAX_FINDINGS {
            self.findings.push(Finding { text, is_derived });
        }
    }
}
