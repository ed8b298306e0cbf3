//! Players and their handicaps.

use boliche_text::name_key;

use super::{
    matches::Entry,
    numbers::{NoTap, PlayerId},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) handicap: i32,
    pub(crate) no_tap: NoTap,
    pub(crate) away: bool,
    pub(crate) bumpers: bool,
    /// Who they are to the venue, or empty. It is only handed on.
    pub(crate) bowler_id: String,
    /// Only in a match.
    pub(crate) entry: Option<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct NewPlayer {
    pub(crate) name: String,
    pub(crate) handicap: Handicap,
    pub(crate) no_tap: NoTap,
    pub(crate) bumpers: bool,
    pub(crate) bowler_id: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Handicap {
    Pins(i32),
    FromAverage(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HandicapBasis {
    pub(crate) base: i32,
    pub(crate) percent: i32,
}

impl Default for HandicapBasis {
    fn default() -> Self {
        Self { base: 220, percent: 90 }
    }
}

impl Default for NewPlayer {
    fn default() -> Self {
        let (name, bowler_id) = Default::default();
        Self { name, handicap: Handicap::Pins(0), no_tap: NoTap::NONE, bumpers: false, bowler_id }
    }
}

impl Handicap {
    pub(super) fn pins(self, basis: HandicapBasis) -> i32 {
        match self {
            Self::Pins(pins) => pins,
            Self::FromAverage(average) => (basis.base - average).max(0) * basis.percent / 100,
        }
    }
}

impl NewPlayer {
    pub(crate) fn admit(self, id: PlayerId, basis: HandicapBasis) -> Player {
        let Self { name, handicap, no_tap, bumpers, bowler_id } = self;
        Player { id, name, handicap: handicap.pins(basis), no_tap, away: false, bumpers, bowler_id, entry: None }
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

impl Player {
    pub(crate) fn is_vacant(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.vacant)
    }

    /// In a match an average is only noted, since the organiser works out the handicap. There 0 is none.
    pub(super) fn set_handicap(&mut self, handicap: Handicap, basis: HandicapBasis) {
        match (&mut self.entry, handicap) {
            (None, _) => self.handicap = handicap.pins(basis),
            (Some(entry), Handicap::FromAverage(average)) => entry.average = (average > 0).then_some(average),
            (Some(_), Handicap::Pins(_)) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handicap_is_rounded_down_and_never_negative() {
        let basis = HandicapBasis { base: 230, percent: 90 };
        let handicaps = [133, 159, 145, 153, 194, 230, 260].map(|average| Handicap::FromAverage(average).pins(basis));
        assert_eq!(handicaps, [87, 63, 76, 69, 32, 0, 0]);
    }

    #[test]
    fn a_name_is_the_same_as_it_would_be_to_a_league() {
        assert!(is_same_name("D'Avila, Ana", "ana davila") && !is_same_name("Ana Davila", "Ana"));
    }
}
