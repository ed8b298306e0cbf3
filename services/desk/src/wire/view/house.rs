//! Prices, settings and days.

use boliche_journal::Time;
use boliche_proto::desk::v1 as api;
use jiff::tz::TimeZone;

use crate::{
    rules::{Band, Calendar, Day, Edition, Extra, Prices, Span},
    wire::time::local_text,
};

pub(crate) fn settings(Edition { revision, settings, .. }: &Edition, zone: &TimeZone) -> api::Settings {
    api::Settings {
        name: settings.name.clone(),
        currency: settings.currency.clone(),
        day_start_hour: settings.day_start_hour,
        default_minutes: settings.purchase.minutes,
        default_games: settings.purchase.games,
        limited_guests: settings.options.limited_guests,
        no_last_place: settings.options.no_last_place,
        time_zone: zone.iana_name().unwrap_or_default().to_owned(),
        revision: *revision,
    }
}

pub(crate) fn prices(prices: Prices) -> api::Prices {
    let time = |minutes: i32| format!("{:02}:{:02}", minutes / 60, minutes % 60);
    let band = |Band { name, weekdays, from, to, game, hour }| api::Band {
        name,
        weekdays,
        start_time_of_day: time(from),
        end_time_of_day: time(to),
        game_cents: game,
        hour_cents: hour,
    };
    api::Prices {
        game_cents: prices.game,
        hour_cents: prices.hour,
        bands: prices.bands.into_iter().map(band).collect(),
        extras: prices.extras.into_iter().map(extra).collect(),
    }
}

pub(super) fn extra(Extra { name, price }: Extra) -> api::Extra {
    api::Extra { name, cents: price }
}

pub(crate) fn day(day: Day, calendar: &Calendar, now: Time) -> api::Day {
    let hour = |start: Time| {
        let local = calendar.local(start);
        api::Hour { start_time: Some(start.into()), local_start: local_text(local), hour: local.hour().into() }
    };
    api::Day {
        date: day.date.to_string(),
        start_time: Some(day.span.start.into()),
        end_time: Some(day.span.end.into()),
        hours: day.every(60).map(hour).collect(),
        previous_date: day.date.yesterday().unwrap_or(day.date).to_string(),
        next_date: day.date.tomorrow().unwrap_or(day.date).to_string(),
        present: day.span.overlaps(Span::at(now)),
    }
}
