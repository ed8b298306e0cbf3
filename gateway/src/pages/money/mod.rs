//! What things cost and what was taken: bills, prices and settings, and the day's report.

mod bill;
mod currency;
mod export;
mod plot;
mod report;
mod settings;

use axum::{Router, routing::get};
use boliche_proto::desk::v1::PaymentMethod;

pub(super) use self::currency::Currency;
use super::{Site, text::Lang};

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/settings", get(settings::page))
        .route("/report", get(report::page))
        .route("/report/totals.csv", get(export::totals))
        .route("/report/bills.csv", get(export::bills))
        .route("/report/lanes.csv", get(export::lanes))
        .route("/panels/bill/{id}", get(bill::panel))
}

const METHODS: [PaymentMethod; 4] =
    [PaymentMethod::Cash, PaymentMethod::Card, PaymentMethod::Transfer, PaymentMethod::Other];

impl Lang {
    fn method(self, method: impl std::borrow::Borrow<PaymentMethod>) -> String {
        match method.borrow() {
            PaymentMethod::Cash => self.by_cash(),
            PaymentMethod::Card => self.by_card(),
            PaymentMethod::Transfer => self.by_transfer(),
            PaymentMethod::Other | PaymentMethod::Unspecified => self.by_other(),
        }
    }
}
