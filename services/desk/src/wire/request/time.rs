//! Dates and starts.

use boliche_journal::Time;
use boliche_journal_grpc::parse_date;
use boliche_runtime::invalid;
use jiff::{
    civil::{Date, DateTime},
    tz::TimeZone,
};
use prost_types::Timestamp;
use tonic::Status;

use crate::{
    rules::{Planner, from_local, to_local},
    wire::{
        status::bad_start,
        time::{LOCAL_FORMAT, local_text},
    },
};

/// A start, and the field that gave it.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub(crate) moment: Time,
    field: &'static str,
}

impl Start {
    /// `None` if neither field is given.
    pub(crate) fn read(time: Option<Timestamp>, local: &str, zone: &TimeZone) -> Result<Option<Self>, Status> {
        let field = "local_start";
        match (time, local) {
            (time, "") => Ok(time.map(|time| Self { moment: time.into(), field: "start_time" })),
            (Some(_), _) => Err(invalid(field, "CONFLICTING_FIELDS", "give start_time or local_start, not both")),
            (None, local) => {
                let local = local.replacen(' ', "T", 1);
                let time = DateTime::strptime(LOCAL_FORMAT, &local).or_else(|_| DateTime::strptime("%FT%T", &local));
                let message = "local_start must be a date and a time on the venue's clocks, such as 2026-03-14T19:00";
                let time = time.map_err(|_| invalid(field, "INVALID_START", message))?;
                let moment = from_local(zone, time).map_err(|error| bad_start(field, &error))?;
                Ok(Some(Self { moment, field }))
            }
        }
    }

    /// `None` unless it differs from `before`, which can so be named even in an hour that the clocks repeat.
    pub(crate) fn read_change(
        time: Option<Timestamp>,
        local: &str,
        zone: &TimeZone,
        before: Time,
    ) -> Result<Option<Self>, Status> {
        if time.is_none() && local == local_text(to_local(zone, before)) {
            return Ok(None);
        }
        Ok(Self::read(time, local, zone)?.filter(|start| start.moment != before))
    }

    pub(crate) fn required(start: Option<Self>) -> Result<Self, Status> {
        start.ok_or_else(|| invalid("start_time", "INVALID_START", "give start_time or local_start"))
    }

    pub(crate) fn check(self, now: Time) -> Result<(), Status> {
        Planner::check_start(self.moment, now).map_err(|error| bad_start(self.field, &error))
    }
}

/// `None` for the present business day.
pub(crate) fn date(text: &str) -> Result<Option<Date>, Status> {
    let read = || {
        let date = parse_date(text).filter(|date| (1971..=9000).contains(&date.year()));
        date.ok_or_else(|| invalid("date", "INVALID_DATE", "date must be one such as 2026-03-14, from 1971 to 9000"))
    };
    (!text.is_empty()).then(read).transpose()
}
