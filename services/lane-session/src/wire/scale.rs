//! Which disciplines' scores can be compared.

use boliche_proto::scoring::v1 as scoring;

use crate::rules::Discipline;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    TenPins,
    FivePins,
}

impl Scale {
    pub(crate) fn of(discipline: Discipline) -> Self {
        if discipline.get() == i32::from(scoring::Discipline::FivePin) { Self::FivePins } else { Self::TenPins }
    }

    pub(crate) fn perfect_game(self) -> i32 {
        match self {
            Self::TenPins => 300,
            Self::FivePins => 450,
        }
    }
}
