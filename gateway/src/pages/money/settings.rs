//! The page of the prices and the house's settings.

use askama::Template;
use boliche_proto::desk::v1::{Band, Extra, GetPricesRequest, GetPricesResponse, Prices, Settings};

use super::Currency;
use crate::pages::visit::{Page, Visit, render};

const BLANK_EXTRAS: usize = 2;

#[derive(Template)]
#[template(path = "money/settings.html")]
struct SettingsPage {
    visit: Visit,
    settings: Settings,
    /// Its lists end in blank rows, to add to them.
    prices: Prices,
    revision: i64,
    currency: Currency,
}

pub(super) async fn page(visit: Visit) -> Page {
    let GetPricesResponse { prices, revision } = visit.desk()?.get_prices(GetPricesRequest {}).await?.into_inner();
    let (mut prices, settings) = (prices.unwrap_or_default(), visit.settings().await?);
    prices.bands.push(Band::default());
    prices.extras.extend(vec![Extra::default(); BLANK_EXTRAS]);
    let currency = Currency::new(visit.lang, &settings.currency);
    render(&SettingsPage { visit, settings, prices, revision, currency })
}
