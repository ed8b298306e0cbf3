//! Editions of the settings and the prices.

use boliche_journal::Time;
use boliche_proto::desk::events::v1 as stored;

use crate::rules::{Band, Edition, Extra, Options, Prices, Purchase, Settings};

impl From<Edition> for stored::Edition {
    fn from(Edition { revision, since, settings, prices, saved_in }: Edition) -> Self {
        let band = |Band { name, weekdays, from, to, game, hour }| stored::Band {
            name,
            weekdays,
            from,
            to,
            game_cents: game,
            hour_cents: hour,
        };
        Self {
            revision,
            since: since.0,
            time_zone: saved_in,
            name: settings.name,
            currency: settings.currency,
            day_start_hour: settings.day_start_hour,
            default_minutes: settings.purchase.minutes,
            default_games: settings.purchase.games,
            limited_guests: settings.options.limited_guests,
            no_last_place: settings.options.no_last_place,
            game_cents: prices.game,
            hour_cents: prices.hour,
            bands: prices.bands.into_iter().map(band).collect(),
            extras: prices.extras.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<stored::Edition> for Edition {
    fn from(edition: stored::Edition) -> Self {
        let band = |stored::Band { name, weekdays, from, to, game_cents, hour_cents }| Band {
            name,
            weekdays,
            from,
            to,
            game: game_cents,
            hour: hour_cents,
        };
        let settings = Settings {
            name: edition.name,
            currency: edition.currency,
            day_start_hour: edition.day_start_hour,
            purchase: Purchase { minutes: edition.default_minutes, games: edition.default_games },
            options: Options { limited_guests: edition.limited_guests, no_last_place: edition.no_last_place },
        };
        let prices = Prices {
            game: edition.game_cents,
            hour: edition.hour_cents,
            bands: edition.bands.into_iter().map(band).collect(),
            extras: edition.extras.into_iter().map(Into::into).collect(),
        };
        Self { revision: edition.revision, since: Time(edition.since), settings, prices, saved_in: edition.time_zone }
    }
}

impl From<Extra> for stored::Extra {
    fn from(Extra { name, price }: Extra) -> Self {
        Self { name, cents: price }
    }
}

impl From<stored::Extra> for Extra {
    fn from(stored::Extra { name, cents }: stored::Extra) -> Self {
        Self { name, price: cents }
    }
}
