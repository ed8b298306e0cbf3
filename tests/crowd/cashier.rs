//! A desk that takes the money for each party that has left, and what the takings must come to.

use std::{collections::BTreeSet, sync::Arc};

use boliche_proto::{desk::v1::*, lane::v1::GetGameRequest};
use tokio::time::sleep;

use super::{
    client::{Client, PAUSE},
    party::{Visit, new_id},
};
use crate::support::{rolls_of, until};

const FRAME_CENTS: i64 = 100;

#[derive(Clone)]
pub(super) struct Cashier {
    client: Arc<Client>,
    first_date: String,
}

impl Cashier {
    pub(super) async fn set_prices(client: Arc<Client>) -> Self {
        let prices = Some(Prices { game_cents: 10 * FRAME_CENTS, ..Default::default() });
        client.read(&SetPricesRequest { prices, request_id: new_id(), ..Default::default() }).await;
        Self { first_date: today(&client).await, client }
    }

    /// A run may pass into the next business day.
    async fn dates(&self) -> BTreeSet<String> {
        [self.first_date.clone(), today(&self.client).await].into()
    }

    pub(super) async fn take_payments(self) {
        loop {
            for date in self.dates().await {
                let mut list = ListBillsRequest { date, page_size: 500, ..Default::default() };
                loop {
                    let page = self.client.call(&list).await;
                    for BillSummary { session_id, due_cents: cents, .. } in
                        page.bills.into_iter().filter(|it| it.due_cents > 0)
                    {
                        self.client
                            .call(&RecordPaymentRequest {
                                session_id,
                                cents,
                                request_id: new_id(),
                                ..Default::default()
                            })
                            .await;
                    }
                    list.page_token = page.next_page_token;
                    if list.page_token.is_empty() {
                        break;
                    }
                }
            }
            sleep(PAUSE * 10).await;
        }
    }

    /// Matches count as sessions, and cost nothing.
    pub(super) async fn has_the_takings_of_the_stored_balls(&self, visits: &[Visit], matches: usize) {
        let mut cents = 0;
        for Visit { closed, .. } in visits {
            for game in 1..=closed.game.as_ref().unwrap().number {
                let stored = self.client.read(&GetGameRequest { session_id: closed.id.clone(), game }).await.game;
                cents += rolls_of(&stored.unwrap()).iter().flatten().map(|_| FRAME_CENTS).sum::<i64>();
            }
        }
        let expected = (i32::try_from(visits.len() + matches).unwrap(), cents, cents);
        until(&format!("the sessions, billed and paid are {expected:?}"), async || {
            let mut sums = (0, 0, 0);
            for date in self.dates().await {
                let report = self.client.read(&GetDayReportRequest { date }).await.report.unwrap();
                sums = (sums.0 + report.party_count, sums.1 + report.billed_cents, sums.2 + report.paid_cents);
            }
            sums == expected
        })
        .await;
    }
}

async fn today(client: &Client) -> String {
    client.call(&GetDayReportRequest::default()).await.report.unwrap().day.unwrap().date
}
