//! Exact amounts.

use std::fmt;

/// An amount of money. It is shown with two decimals; the alternate form, `{:#}`, drops `.00`.
///
/// ```
/// use boliche_board_game::Money;
///
/// assert_eq!(format!("{0} {0:#}", Money::from_cents(-15_000)), "-150.00 -150");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(i64);

/// A share, in hundredths of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Percent(pub(crate) i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an amount overflows; expected every rent and total to stay within {}", Money(i64::MAX))]
pub(crate) struct Overflow;

impl Money {
    /// The amount of that many cents.
    pub const fn from_cents(cents: i64) -> Self {
        Self(cents)
    }

    pub(crate) fn cents(self) -> i64 {
        self.0
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self, Overflow> {
        self.0.checked_add(other.0).map(Self).ok_or(Overflow)
    }

    pub(crate) fn minus(self, other: Self) -> Result<Self, Overflow> {
        self.0.checked_sub(other.0).map(Self).ok_or(Overflow)
    }

    /// Rounded half up to the cent.
    pub(crate) fn share(self, percent: Percent) -> Result<Self, Overflow> {
        let cents = (i128::from(self.0) * i128::from(percent.0) + 5_000) / 10_000;
        cents.try_into().map(Self).map_err(|_| Overflow)
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hundredths(self.0, f)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hundredths(self.0, f)
    }
}

fn write_hundredths(value: i64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (whole, hundredths) = (value.unsigned_abs() / 100, value.unsigned_abs() % 100);
    let digits = if f.alternate() && hundredths == 0 { whole.to_string() } else { format!("{whole}.{hundredths:02}") };
    f.pad_integral(value >= 0, "", &digits)
}
