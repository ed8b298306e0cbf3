//! The price list.

use jiff::civil::DateTime;

/// An amount of the venue's currency.
pub(crate) type Cents = i64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Prices {
    pub(crate) game: Cents,
    pub(crate) hour: Cents,
    pub(crate) bands: Vec<Band>,
    pub(crate) extras: Vec<Extra>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Band {
    pub(crate) name: String,
    /// The days on which it begins, from 1 for Monday; all if empty.
    pub(crate) weekdays: Vec<i32>,
    /// Minutes after midnight.
    pub(crate) from: i32,
    /// If it is not after `from`, it is on the next day.
    pub(crate) to: i32,
    pub(crate) game: Option<Cents>,
    pub(crate) hour: Option<Cents>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extra {
    pub(crate) name: String,
    pub(crate) price: Cents,
}

impl Prices {
    /// The price of a player's game at a time on the venue's clocks, and the name of any band that sets it.
    pub(super) fn game_at(&self, time: DateTime) -> (Cents, &str) {
        self.in_band(time, |band| band.game).unwrap_or((self.game, ""))
    }

    /// The same for a lane's hour.
    pub(super) fn hour_at(&self, time: DateTime) -> (Cents, &str) {
        self.in_band(time, |band| band.hour).unwrap_or((self.hour, ""))
    }

    fn in_band(&self, time: DateTime, price: impl Fn(&Band) -> Option<Cents>) -> Option<(Cents, &str)> {
        self.bands.iter().filter(|band| band.covers(time)).find_map(|band| Some((price(band)?, band.name.as_str())))
    }

    /// The extras for a party that opened at these prices: its own, and those that are new in `latest`.
    pub(crate) fn extras_with(&self, latest: &Self) -> Vec<Extra> {
        let is_new = |extra: &&Extra| self.extras.iter().all(|own| own.name != extra.name);
        self.extras.iter().chain(latest.extras.iter().filter(is_new)).cloned().collect()
    }
}

impl Band {
    fn covers(&self, time: DateTime) -> bool {
        let begins_on = |weekday: jiff::civil::Weekday| {
            self.weekdays.is_empty() || self.weekdays.contains(&weekday.to_monday_one_offset().into())
        };
        let minute = i32::from(time.hour()) * 60 + i32::from(time.minute());
        let has_begun_today = begins_on(time.weekday()) && minute >= self.from;
        if self.from < self.to {
            has_begun_today && minute < self.to
        } else {
            has_begun_today || (begins_on(time.weekday().previous()) && minute < self.to)
        }
    }
}

/// `count` times one `divisor`th of an amount, rounded half up.
pub(super) fn share(amount: Cents, count: i32, divisor: i64) -> Cents {
    amount.saturating_mul(count.into()).saturating_add(divisor / 2) / divisor
}
