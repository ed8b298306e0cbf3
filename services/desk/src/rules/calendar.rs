//! The venue's clocks and business days, and which edition of the house held when.

use boliche_journal::Time;
use jiff::{
    Timestamp,
    civil::{
        Date, DateTime, {self},
    },
    tz::{AmbiguousOffset, TimeZone},
};

use super::{Edition, Error, Span};

/// Knows some stretch of the house's history.
pub(crate) struct Calendar {
    zone: TimeZone,
    /// The latest first.
    editions: Vec<Edition>,
    original: Edition,
}

/// A business day. The clocks, or a new hour for its start, may make it longer or shorter than 24 hours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Day {
    pub(crate) date: Date,
    pub(crate) span: Span,
}

impl Calendar {
    /// `editions` are those in force during [`reach`](Self::reach), the latest first.
    pub(crate) fn new(zone: TimeZone, editions: Vec<Edition>) -> Self {
        Self { zone, editions, original: Edition::default() }
    }

    /// The history that it takes to know the business days which touch `span`.
    pub(crate) fn reach(span: Span) -> Span {
        Span { start: span.start.plus_hours(-72), end: span.end.plus_hours(72) }
    }

    /// A moment within the business day of a date, or next to it.
    pub(crate) fn near(zone: &TimeZone, date: Date) -> Time {
        at_hour(zone, date, 23)
    }

    pub(crate) fn edition_at(&self, moment: Time) -> &Edition {
        let newer = self.editions.partition_point(|edition| edition.since > moment);
        self.editions.get(newer).unwrap_or(&self.original)
    }

    /// The latest edition that it knows.
    pub(crate) fn latest(&self) -> &Edition {
        self.editions.first().unwrap_or(&self.original)
    }

    pub(crate) fn local(&self, moment: Time) -> DateTime {
        to_local(&self.zone, moment)
    }

    pub(crate) fn day(&self, date: Date) -> Result<Day, Error> {
        Some(self.bounds(date)).filter(|day| day.span.micros() > 0).ok_or(Error::SkippedDay(date))
    }

    pub(crate) fn day_of(&self, moment: Time) -> Day {
        let date = self.local(moment).date();
        let earlier = std::iter::successors(Some(date), |date| date.yesterday().ok()).take(3);
        earlier.map(|date| self.bounds(date)).find(|day| day.span.start <= moment).unwrap_or_else(|| self.bounds(date))
    }

    /// A day has one currency: the last that was set before it ended.
    pub(crate) fn currency(&self, day: Day) -> &str {
        &self.edition_at(day.span.end.plus_micros(-1)).settings.currency
    }

    fn bounds(&self, date: Date) -> Day {
        Day { date, span: Span { start: self.start(date), end: self.start(date.tomorrow().unwrap_or(date)) } }
    }

    /// It goes by the hour that was set when the date began, so no change moves a session to another day.
    fn start(&self, date: Date) -> Time {
        at_hour(&self.zone, date, self.edition_at(at_hour(&self.zone, date, 0)).settings.day_start_hour)
    }
}

impl Day {
    /// Its start, and every `minutes` from then on.
    pub(crate) fn every(self, minutes: i32) -> impl Iterator<Item = Time> {
        let starts = std::iter::successors(Some(self.span.start), move |start| Some(start.plus_minutes(minutes)));
        starts.take_while(move |&start| start < self.span.end)
    }
}

pub(crate) fn to_local(zone: &TimeZone, moment: Time) -> DateTime {
    zone.to_datetime(Timestamp::from_microsecond(moment.0).unwrap_or_default())
}

/// The one moment at which the venue's clocks show `time`.
pub(crate) fn from_local(zone: &TimeZone, time: DateTime) -> Result<Time, Error> {
    let candidates = zone.to_ambiguous_timestamp(time);
    match candidates.offset() {
        AmbiguousOffset::Gap { .. } => Err(Error::SkippedTime(time)),
        AmbiguousOffset::Fold { .. } => Err(Error::RepeatedTime(time)),
        AmbiguousOffset::Unambiguous { .. } => candidates.compatible().map(moment).map_err(|_| Error::StartTooFar),
    }
}

/// Of a time that is repeated, the first; of one that is skipped, the one after.
pub(crate) fn nearest_to_local(zone: &TimeZone, time: DateTime) -> Time {
    moment(zone.to_timestamp(time).unwrap_or(Timestamp::MAX))
}

fn at_hour(zone: &TimeZone, date: Date, hour: i32) -> Time {
    let time = hour.try_into().ok().and_then(|hour| civil::Time::new(hour, 0, 0, 0).ok()).unwrap_or_default();
    nearest_to_local(zone, date.to_datetime(time))
}

fn moment(time: Timestamp) -> Time {
    Time(time.as_microsecond())
}
