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
        use scoring::Discipline::*;
        match scoring::Discipline::try_from(discipline.get()).unwrap_or_default() {
            Unspecified | TenPin | CurrentFrame | Candlepin | Duckpin => Self::TenPins,
            FivePin => Self::FivePins,
        }
    }

    pub(crate) const fn perfect_game(self) -> i32 {
        match self {
            Self::TenPins => 300,
            Self::FivePins => 450,
        }
    }
}
