//! Days, months and years, and how any span of dates is made of a few of them.
//!
//! Each is numbered as it is written, such as 20300314, 203003 and 2030. So dividing by 100 gives the next larger, and no
//! calendar is needed.

use std::{fmt, ops::RangeInclusive};

use jiff::civil::Date;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(pub(crate) i32);

impl Day {
    pub(crate) const FIRST: Self = Self(0);
    pub(crate) const LAST: Self = Self(99_999_999);

    pub(crate) fn month(self) -> i32 {
        self.0 / 100
    }

    /// The number of each period that it is in.
    pub(crate) fn periods(self) -> [(Period, i32); 4] {
        [(Period::Day, self.0), (Period::Month, self.month()), (Period::Year, self.month() / 100), (Period::Ever, 0)]
    }
}

impl From<Date> for Day {
    fn from(date: Date) -> Self {
        Self((i32::from(date.year()) * 10_000 + i32::from(date.month()) * 100 + i32::from(date.day())).max(0))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.month() / 100, self.month() % 100, self.0 % 100)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Period {
    Day,
    Month,
    Year,
    Ever,
}

/// Both ends count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub(crate) first: Day,
    pub(crate) last: Day,
}

impl Span {
    pub(crate) const EVER: Self = Self { first: Day::FIRST, last: Day::LAST };

    /// Up to five runs of periods, which together have each of its days once.
    pub(crate) fn periods(self) -> Vec<(Period, RangeInclusive<i32>)> {
        if self == Self::EVER {
            return vec![(Period::Ever, 0..=0)];
        }
        let (mut first, mut last, mut runs) = (self.first.0, self.last.0, Vec::new());
        for period in [Period::Day, Period::Month, Period::Year] {
            if period == Period::Year || first / 100 >= last / 100 {
                runs.extend((first <= last).then_some((period, first..=last)));
                break;
            }
            runs.extend([(period, first..=first / 100 * 100 + 99), (period, last / 100 * 100..=last)]);
            (first, last) = (first / 100 + 1, last / 100 - 1);
        }
        runs
    }
}
