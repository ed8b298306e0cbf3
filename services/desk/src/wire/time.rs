//! Moments, for the journal and the API.

use boliche_journal::Time;
use jiff::civil::DateTime;
use prost_types::Timestamp;

use crate::rules::Moment;

/// How the API writes a time on the venue's clocks.
pub(super) const LOCAL_FORMAT: &str = "%Y-%m-%dT%H:%M";

impl From<Time> for Moment {
    fn from(time: Time) -> Self {
        Self(time.0)
    }
}

impl From<Timestamp> for Moment {
    fn from(time: Timestamp) -> Self {
        Time::from(time).into()
    }
}

impl From<Moment> for Timestamp {
    fn from(moment: Moment) -> Self {
        Time(moment.0).into()
    }
}

pub(super) fn local_text(time: DateTime) -> String {
    time.strftime(LOCAL_FORMAT).to_string()
}
