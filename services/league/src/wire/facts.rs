//! What the feed says of a league: the lanes that it holds on each date.

use std::collections::BTreeMap;

use boliche_proto::league::v1 as api;
use jiff::civil::Date;

use crate::rules::{League, LeagueDate};

/// What takes a reader from `before` to `after`. A league that is not there, or is damaged, holds nothing.
pub(crate) fn between(id: &str, before: Option<&League>, after: Option<&League>) -> Vec<api::LeagueDate> {
    let [mut known, held] = [before, after].map(|league| league.map(|league| dates(id, league)).unwrap_or_default());
    let mut news = Vec::from_iter(held.into_iter().filter(|(date, held)| known.remove(date).as_ref() != Some(held)));
    news.extend(known.into_keys().map(|date| (date, nothing(id, date))));
    news.into_iter().map(|(_, held)| held).collect()
}

fn nothing(id: &str, date: Date) -> api::LeagueDate {
    api::LeagueDate { league_id: id.to_owned(), date: date.to_string(), ..Default::default() }
}

fn dates(id: &str, league: &League) -> BTreeMap<Date, api::LeagueDate> {
    let dates = league.dates().into_iter().map(|(date, LeagueDate { week, lanes, players, started })| {
        let (name, start_time_of_day, minutes) =
            (league.season.name.clone(), league.hours.written_start(), league.minutes());
        (date, api::LeagueDate { lanes, name, week, start_time_of_day, minutes, players, started, ..nothing(id, date) })
    });
    dates.collect()
}
