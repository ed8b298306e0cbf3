//! What a party owes.

use boliche_journal::Time;

use super::{Balance, Calendar, Cents, Clock, Lane, Span, prices::share, time::whole_minutes};

const FRAMES_IN_A_GAME: i64 = 10;

/// What a party has used, as the lanes tell it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) session_id: String,
    pub(crate) first_session_id: String,
    /// Of its first session.
    pub(crate) opened: Time,
    pub(crate) closed: Option<Time>,
    pub(crate) lane: Lane,
    pub(crate) player_names: Vec<String>,
    pub(crate) clock: Clock,
    pub(crate) frames_begun: i32,
    pub(crate) games_finished: i32,
    /// The stays that are over.
    pub(crate) stays: Vec<(Lane, Span)>,
    /// How many frames were begun where and when.
    pub(crate) frames: Vec<(Lane, Time, i32)>,
    pub(crate) demo: bool,
    /// A league's bowling is paid for by its own dues.
    pub(crate) is_match: bool,
}

/// What the bowling is charged by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Minutes(i32),
    Frames(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bill {
    pub(crate) measure: Measure,
    /// Of an hour or of a game.
    pub(crate) price: Cents,
    /// The name of the band that set that price, if any.
    pub(crate) band: String,
    pub(crate) bowling: Cents,
    pub(crate) balance: Balance,
}

impl Bill {
    /// At the prices that were in force when the party first opened.
    pub(crate) fn new(usage: &Usage, balance: Balance, calendar: &Calendar, now: Time) -> Self {
        let (prices, opened) = (&calendar.edition_at(usage.opened).prices, calendar.local(usage.opened));
        let (measure, (price, band)) = match usage.clock.minutes_bought {
            _ if usage.is_match => (Measure::Frames(usage.frames_begun), (0, "")),
            0 => (Measure::Frames(usage.frames_begun), prices.game_at(opened)),
            bought => (Measure::Minutes(bought.max(whole_minutes(usage.clock.used_by(now)))), prices.hour_at(opened)),
        };
        let bowling = match measure {
            Measure::Minutes(minutes) => share(price, minutes, 60),
            Measure::Frames(frames) => share(price, frames, FRAMES_IN_A_GAME),
        };
        Self { measure, price, band: band.to_owned(), bowling, balance }
    }

    pub(crate) fn subtotal(&self) -> Cents {
        self.bowling.saturating_add(self.balance.extras)
    }

    pub(crate) fn discount(&self) -> Cents {
        self.balance.reduction.of(self.subtotal())
    }

    pub(crate) fn total(&self) -> Cents {
        self.subtotal().saturating_sub(self.discount())
    }

    pub(crate) fn paid(&self) -> Cents {
        self.balance.paid.values().copied().fold(0, Cents::saturating_add)
    }

    /// Negative if the party has paid more.
    pub(crate) fn due(&self) -> Cents {
        self.total().saturating_sub(self.paid())
    }
}
