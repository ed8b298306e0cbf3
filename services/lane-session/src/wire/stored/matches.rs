//! The parts of a match's events, to and from their stored form.

use boliche_proto::lane::events::v1 as stored;

use super::each;
use crate::rules::{Entry, Fixture, Side, SideTerms};

impl From<Fixture> for stored::Fixture {
    fn from(Fixture { name, reference, sides, practice }: Fixture) -> Self {
        Self { name, reference, sides: each(sides), practice }
    }
}

impl From<stored::Fixture> for Fixture {
    fn from(stored::Fixture { name, reference, sides, practice }: stored::Fixture) -> Self {
        Self { name, reference, sides: each(sides), practice }
    }
}

impl From<Side> for stored::Side {
    fn from(Side { name, key, places, terms }: Side) -> Self {
        Self { name, key, places: places.try_into().unwrap_or(0), terms: Some(terms.into()) }
    }
}

impl From<stored::Side> for Side {
    fn from(stored::Side { name, key, places, terms }: stored::Side) -> Self {
        Self { name, key, places: places.try_into().unwrap_or(0), terms: terms.unwrap_or_default().into() }
    }
}

impl From<SideTerms> for stored::SideTerms {
    fn from(SideTerms { forfeit, handicaps }: SideTerms) -> Self {
        Self { forfeit, handicaps }
    }
}

impl From<stored::SideTerms> for SideTerms {
    fn from(stored::SideTerms { forfeit, handicaps }: stored::SideTerms) -> Self {
        Self { forfeit, handicaps }
    }
}

impl From<Entry> for stored::Entry {
    fn from(Entry { key, average, absent_score, vacant }: Entry) -> Self {
        Self { key, average, absent_score, vacant }
    }
}

impl From<stored::Entry> for Entry {
    fn from(stored::Entry { key, average, absent_score, vacant }: stored::Entry) -> Self {
        Self { key, average, absent_score, vacant }
    }
}
