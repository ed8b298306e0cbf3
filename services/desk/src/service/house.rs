//! Prices, settings and business days.

use boliche_journal::Conditions;
use boliche_journal_grpc::{conditions, status_of};
use boliche_proto::desk::{events::v1::event::Kind, v1::*};
use boliche_runtime::Reply;

use super::Service;
use crate::{
    records::in_turn,
    rules::{Calendar, Day, Edition, Span},
    wire::{request, view},
};

const NOUN: &str = "house";

impl Service {
    pub(super) async fn get_prices(&self, _: GetPricesRequest) -> Reply<GetPricesResponse> {
        let house = self.records.house().await?;
        Ok(GetPricesResponse { revision: house.revision, prices: Some(view::prices(house.prices)) })
    }

    pub(super) async fn set_prices(&self, asked: SetPricesRequest) -> Reply<SetPricesResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let prices = request::house::prices(asked.prices.as_ref())?;
        let house = self.revise(&conditions, |next| Ok(Edition { prices: prices.clone(), ..next })).await?;
        Ok(SetPricesResponse { revision: house.revision, prices: Some(view::prices(house.prices)) })
    }

    pub(super) async fn get_settings(&self, _: GetSettingsRequest) -> Reply<GetSettingsResponse> {
        Ok(GetSettingsResponse { settings: Some(view::settings(&self.records.house().await?, &self.records.zone)) })
    }

    pub(super) async fn update_settings(&self, asked: UpdateSettingsRequest) -> Reply<UpdateSettingsResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let update =
            |next: Edition| Ok(Edition { settings: request::house::settings(&next.settings, &asked)?, ..next });
        let house = self.revise(&conditions, update).await?;
        Ok(UpdateSettingsResponse { settings: Some(view::settings(&house, &self.records.zone)) })
    }

    /// Stores a new edition, and gives the latest.
    async fn revise(&self, conditions: &Conditions, change: impl Fn(Edition) -> Reply<Edition>) -> Reply<Edition> {
        let change = &change;
        let decide = |now| async move {
            let latest = self.records.house().await?;
            conditions.check_revision(latest.revision).map_err(|error| status_of(NOUN, error))?;
            Ok(Kind::Edition(change(Edition { saved_in: self.zone_name().to_owned(), ..latest.next(now) })?.into()))
        };
        in_turn(|| self.records.create(conditions, decide)).await.map_err(|failure| status_of(NOUN, failure))?;
        self.records.house().await
    }

    fn zone_name(&self) -> &str {
        self.records.zone.iana_name().unwrap_or_default()
    }

    /// A server that is started without its `--time-zone`, as after a restore, would price past bills otherwise.
    pub(super) async fn warn_of_a_changed_zone(&self) -> Reply<()> {
        let (before, now) = (self.records.house().await?.saved_in, self.zone_name());
        if !before.is_empty() && before != now {
            tracing::warn!(
                "the prices were saved in the time zone {before}, but this server is in {now:?}, which moves the price bands and \
                 business days of past bills too; start it with --time-zone {before}, or save the prices again to accept this"
            );
        }
        Ok(())
    }

    /// The business day that a request's `date` names, and a calendar that knows it.
    pub(super) async fn day(&self, date: &str) -> Reply<(Day, Calendar)> {
        let (date, now) = (request::time::date(date)?, self.records.now());
        let near = date.map_or(now, |date| Calendar::near(&self.records.zone, date));
        let calendar = self.records.calendar(Span::at(near)).await?;
        Ok((date.map_or_else(|| Ok(calendar.day_of(now)), |date| calendar.day(date))?, calendar))
    }
}
