//! Prices and settings.

use boliche_proto::desk::v1 as api;
use boliche_runtime::{check_name, check_range, invalid};
use jiff::civil::Time;
use tonic::Status;

use super::{MAX_NAME_CHARS, at_most, games_bought, minutes_bought, price, text};
use crate::rules::{Band, Extra, Options, Prices, Purchase, Settings};

const MAX_BANDS: usize = 24;
const MAX_EXTRAS: usize = 50;
const MAX_BAND_NAME_CHARS: usize = 40;

pub(crate) fn prices(prices: Option<&api::Prices>) -> Result<Prices, Status> {
    let prices = prices.ok_or_else(|| invalid("prices", "INVALID_PRICE", "prices is required"))?;
    at_most("prices.bands", "INVALID_BAND", &prices.bands, MAX_BANDS)?;
    at_most("prices.extras", "INVALID_EXTRA", &prices.extras, MAX_EXTRAS)?;
    let mut extras = Vec::<Extra>::new();
    for (index, extra) in prices.extras.iter().enumerate() {
        let field = |name| format!("prices.extras[{index}].{name}");
        let name = check_name(&field("name"), &extra.name)?;
        if extras.iter().any(|other| other.name == name) {
            return Err(invalid(field("name"), "INVALID_EXTRA", "two extras have the same name; give each its own"));
        }
        extras.push(Extra { name, price: price(&field("cents"), extra.cents)? });
    }
    Ok(Prices {
        game: price("prices.game_cents", prices.game_cents)?,
        hour: price("prices.hour_cents", prices.hour_cents)?,
        bands: prices.bands.iter().enumerate().map(band).collect::<Result<_, _>>()?,
        extras,
    })
}

fn band((index, band): (usize, &api::Band)) -> Result<Band, Status> {
    let field = |name| format!("prices.bands[{index}].{name}");
    if band.game_cents.or(band.hour_cents).is_none() {
        return Err(invalid(field("game_cents"), "INVALID_BAND", "a band needs game_cents, hour_cents or both"));
    }
    at_most(&field("weekdays"), "INVALID_BAND", &band.weekdays, 7)?;
    let weekday = |&day: &i32| check_range(&field("weekdays"), "INVALID_BAND", day, 1..=7);
    Ok(Band {
        name: text(&field("name"), "INVALID_NAME", &band.name, MAX_BAND_NAME_CHARS)?,
        weekdays: band.weekdays.iter().map(weekday).collect::<Result<_, _>>()?,
        from: time_of_day(&field("start_time_of_day"), &band.start_time_of_day)?,
        to: if band.end_time_of_day == "24:00" {
            0
        } else {
            time_of_day(&field("end_time_of_day"), &band.end_time_of_day)?
        },
        game: band.game_cents.map(|cents| price(&field("game_cents"), cents)).transpose()?,
        hour: band.hour_cents.map(|cents| price(&field("hour_cents"), cents)).transpose()?,
    })
}

/// In minutes after midnight.
fn time_of_day(field: &str, text: &str) -> Result<i32, Status> {
    let time = Time::strptime("%H:%M", text)
        .map_err(|_| invalid(field, "INVALID_BAND", format!("{field} must be a time of day, such as 18:00")))?;
    Ok(i32::from(time.hour()) * 60 + i32::from(time.minute()))
}

/// The settings as a request would leave them.
pub(crate) fn settings(before: &Settings, asked: &api::UpdateSettingsRequest) -> Result<Settings, Status> {
    let hour = asked.day_start_hour.unwrap_or(before.day_start_hour);
    Ok(Settings {
        name: text("name", "INVALID_NAME", asked.name.as_ref().unwrap_or(&before.name), MAX_NAME_CHARS)?,
        currency: currency(asked.currency.as_ref().unwrap_or(&before.currency).trim())?,
        day_start_hour: check_range("day_start_hour", "INVALID_HOUR", hour, 0..=23)?,
        purchase: Purchase {
            minutes: minutes_bought("default_minutes", asked.default_minutes.unwrap_or(before.purchase.minutes))?,
            games: games_bought("default_games", asked.default_games.unwrap_or(before.purchase.games))?,
        },
        options: Options {
            limited_guests: asked.limited_guests.unwrap_or(before.options.limited_guests),
            no_last_place: asked.no_last_place.unwrap_or(before.options.no_last_place),
        },
    })
}

fn currency(code: &str) -> Result<String, Status> {
    if [0, 3].contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Ok(code.to_ascii_uppercase());
    }
    Err(invalid("currency", "INVALID_CURRENCY", "currency must be a code of three letters, such as BRL, or empty"))
}
