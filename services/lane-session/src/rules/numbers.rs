//! The numbers that name things, each a type of its own, and the limits on them.

use std::fmt;

/// In a party, or in one side of a match.
pub(crate) const MAX_PLAYERS: usize = 6;
pub(super) const MAX_GAMES: i32 = 100;
pub(super) const MAX_MINUTES: i32 = 24 * 60;
pub(crate) const FRAMES_IN_A_GAME: usize = 10;

/// How far back a limited guest may undo.
pub(super) const MAX_GUEST_UNDOS: usize = 3;

/// Those who have left are remembered for the history, so their number needs a bound too.
pub(super) const MAX_PLAYERS_EVER: usize = 100;

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(i32);

        impl $name {
            pub(crate) const fn new(number: i32) -> Self {
                Self(number)
            }

            pub(crate) const fn get(self) -> i32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

numbers! {
    /// From 1, in order of joining.
    PlayerId,
    /// From 1, within a session.
    GameNumber,
    /// From 1, within a line.
    FrameNumber,
    /// From 1, within the venue.
    LaneNumber,
    /// Only handed on to the scoring service.
    Discipline,
    /// The count that scores as a strike, or 0. Only handed on to the scoring service.
    NoTap,
}

/// Those that count the items of a list, from 1.
macro_rules! ordinals {
    ($($name:ident),*) => {$(
        impl $name {
            /// That of the item after `count` others. The rules keep their lists short.
            pub(crate) fn after(count: usize) -> Self {
                Self(i32::try_from(count).unwrap_or(i32::MAX).saturating_add(1))
            }

            /// `None` for a number that no list has.
            pub(crate) fn index(self) -> Option<usize> {
                usize::try_from(self.0).ok()?.checked_sub(1)
            }
        }
    )*};
}

ordinals!(PlayerId, GameNumber, FrameNumber);

impl LaneNumber {
    /// Of an odd lane, the other of its pair.
    pub(crate) const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl NoTap {
    pub(crate) const NONE: Self = Self(0);
}
