//! A party's bill. Its bowling is read from the lanes at each call, so it never waits for the feed.

use std::future::ready;

use boliche_journal::{Conditions, Current, Error, Failure, Target};
use boliche_journal_grpc::{conditions, status_of};
use boliche_proto::desk::{
    events::v1::{Entered, event::Kind},
    v1::*,
};
use boliche_runtime::Reply;
use tonic::Status;

use super::Service;
use crate::{
    model::{Bookings, State},
    records::{Outcome, in_turn},
    rules::{self, Account, AccountEntry, Calendar, Span, Usage},
    wire::{projection, request::money as request, view},
};

/// All that a bill is made of, but for its account.
struct Tab {
    usage: Usage,
    calendar: Calendar,
    offered: Vec<rules::Extra>,
    seated: Option<rules::Party>,
}

impl Service {
    pub(super) async fn get_bill(&self, asked: GetBillRequest) -> Reply<GetBillResponse> {
        let tab = self.tab(&asked.session_id).await?;
        let record = self.records.store.holder(&projection::account(&tab.usage.first_session_id)).await;
        Ok(GetBillResponse { bill: self.show_bill(tab, record.map_err(status)?)? })
    }

    pub(super) async fn add_extra(&self, asked: AddExtraRequest) -> Reply<AddExtraResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let bill = self.enter(&asked.session_id, conditions, |offered| request::sale(&asked, offered)).await?;
        Ok(AddExtraResponse { bill })
    }

    pub(super) async fn remove_extra(&self, asked: RemoveExtraRequest) -> Reply<RemoveExtraResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        let bill = self.enter(&asked.session_id, conditions, |_| Ok(AccountEntry::Removal(asked.number))).await?;
        Ok(RemoveExtraResponse { bill })
    }

    pub(super) async fn set_discount(&self, asked: SetDiscountRequest) -> Reply<SetDiscountResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        Ok(SetDiscountResponse {
            bill: self.enter(&asked.session_id, conditions, |_| request::discount(&asked)).await?,
        })
    }

    pub(super) async fn record_payment(&self, asked: RecordPaymentRequest) -> Reply<RecordPaymentResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        Ok(RecordPaymentResponse {
            bill: self.enter(&asked.session_id, conditions, |_| request::payment(&asked)).await?,
        })
    }

    pub(super) async fn record_refund(&self, asked: RecordRefundRequest) -> Reply<RecordRefundResponse> {
        let conditions = conditions(&asked, &asked.request_id, asked.expected_revision)?;
        Ok(RecordRefundResponse { bill: self.enter(&asked.session_id, conditions, |_| request::refund(&asked)).await? })
    }

    async fn tab(&self, session_id: &str) -> Reply<Tab> {
        let usage = self.lanes.usage(session_id).await?;
        let (calendar, house) = tokio::try_join!(self.records.calendar(Span::at(usage.opened)), self.records.house())?;
        let offered = calendar.edition_at(usage.opened).prices.extras_with(&house.prices);
        let seated = self.records.seated_in(&[&usage.first_session_id]).await?.remove(&usage.first_session_id);
        Ok(Tab { usage, calendar, offered, seated })
    }

    /// `read` makes the entry, given the extras that the party is offered.
    async fn enter(
        &self,
        session_id: &str,
        conditions: Conditions,
        read: impl FnOnce(&[rules::Extra]) -> Reply<AccountEntry>,
    ) -> Reply<Option<Bill>> {
        let tab = self.tab(session_id).await?;
        let entry = read(&tab.offered);
        let record = in_turn(|| self.store_entry(&tab.usage, &conditions, &entry)).await.map_err(status)?;
        self.show_bill(tab, Some(record))
    }

    /// The first entry opens the party's account. One that could not be read is refused only here, since it may repeat a
    /// request for an extra that has since left the price list.
    async fn store_entry(&self, usage: &Usage, conditions: &Conditions, entry: &Reply<AccountEntry>) -> Outcome {
        let checked = |account: &Account| {
            let entry = entry.clone()?;
            account.check(&entry)?;
            Reply::Ok(Entered::from(entry))
        };
        let key = projection::account(&usage.first_session_id);
        if self.records.store.holder(&key).await?.is_some() {
            let decide = |record: Current<Bookings>, _| ready(account(&record).and_then(checked).map(Kind::Entered));
            return self.records.change(conditions, Target::Claim(&key), decide).await;
        }
        let first = conditions.check_revision(0).map_err(status).and_then(|()| checked(&Account::default()));
        let first =
            first.map(|entry| Entered { first_session_id: usage.first_session_id.clone(), demo: usage.demo, ..entry });
        self.records.create(conditions, |_| ready(first.map(Kind::Entered))).await
    }

    fn show_bill(
        &self,
        Tab { usage, calendar, offered, seated }: Tab,
        record: Option<Current<Bookings>>,
    ) -> Reply<Option<Bill>> {
        let empty = Account::default();
        let account =
            record.as_ref().map_or(Ok((&empty, 0)), |record| account(record).map(|it| (it, record.revision)))?;
        Ok(Some(view::bill(usage, account, offered, seated, &calendar, self.records.now())))
    }
}

fn account(record: &Current<Bookings>) -> Reply<&Account> {
    match record.whole().map_err(status)? {
        State::Account(account) => Ok(account),
        _ => Err(status(Error::NotFound)),
    }
}

/// Callers know an account by its bill.
fn status(failure: impl Into<Failure<Status>>) -> Status {
    status_of("bill", failure)
}
