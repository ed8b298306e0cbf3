//! The house's settings and prices. Each change makes a new edition, and old ones are kept for the bills of their time.

use boliche_journal::Time;

use super::{Prices, Purchase};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) currency: String,
    pub(crate) day_start_hour: i32,
    /// What a new party gets, unless staff say otherwise.
    pub(crate) purchase: Purchase,
    pub(crate) options: Options,
}

/// The options of a new session.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) limited_guests: bool,
    pub(crate) no_last_place: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            currency: String::new(),
            day_start_hour: 5,
            purchase: Purchase::default(),
            options: Options { limited_guests: true, no_last_place: false },
        }
    }
}

/// The default is what holds before the first change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Edition {
    pub(crate) revision: i64,
    pub(crate) since: Time,
    pub(crate) settings: Settings,
    pub(crate) prices: Prices,
    /// The name of the time zone in which it was saved. It only shows that the zone has changed since.
    pub(crate) saved_in: String,
}

impl Edition {
    /// A copy to be changed. It comes into force after this one even if a replica's clock is behind.
    pub(crate) fn next(&self, now: Time) -> Self {
        Self { revision: self.revision.saturating_add(1), since: now.max(self.since.plus_micros(1)), ..self.clone() }
    }
}
