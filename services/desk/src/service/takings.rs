//! The parties that have closed, as the lanes' feed tells of them, and the reports made of their bills.

use boliche_journal::{Consumer, Damage, Error, Time};
use boliche_journal_grpc::{Page, Paging, page_size, row_token};
use boliche_proto::{
    desk::v1::{BillSummary, GetDayReportRequest, GetDayReportResponse, ListBillsRequest, ListBillsResponse},
    lane::v1::{self as lane},
};
use boliche_runtime::Reply;
use prost::Message;

use super::Service;
use crate::{
    lanes::if_prompt,
    rules::{Bill, Calendar, Report, Span, Usage},
    wire::{status::status, view},
};

const PAGE_SIZE: u16 = 500;
pub(super) const MAX_OWING: usize = 100;

impl Service {
    pub(super) async fn get_day_report(&self, asked: GetDayReportRequest) -> Reply<GetDayReportResponse> {
        let (day, calendar) = self.day(&asked.date).await?;
        let (mut sums, mut owing, mut after) = (Report::new(day), Vec::new(), None);
        loop {
            let page = self.bills(self.closed(day.span, after, PAGE_SIZE).await?, &calendar).await?;
            page.iter().for_each(|(usage, bill)| sums.add(usage, bill));
            let room = MAX_OWING.saturating_sub(owing.len());
            owing.extend(page.iter().filter(|(_, bill)| bill.due() > 0).take(room).cloned());
            let Some((last, _)) = page.last().filter(|_| page.len() == usize::from(PAGE_SIZE)) else { break };
            after = Some(key(last.opened, &last.first_session_id));
        }
        let lanes = if_prompt(self.lanes.floor()).await.unwrap_or_default().lane_count();
        let lane_count = sums.lanes.keys().copied().fold(lanes, i32::max);
        let mut report = view::report(sums);
        (report.owing, report.lane_count) = (self.summaries(&owing).await?, lane_count);
        (report.day, report.currency) =
            (Some(view::day(day, &calendar, self.records.now())), calendar.currency(day).into());
        Ok(GetDayReportResponse { report: Some(report) })
    }

    pub(super) async fn list_bills(&self, asked: ListBillsRequest) -> Reply<ListBillsResponse> {
        let size = page_size(asked.page_size)?;
        let after = Paging { size: asked.page_size, token: &asked.page_token }.after_row()?;
        let (day, calendar) = self.day(&asked.date).await?;
        let usages = self.closed(day.span, after.map(|(opened, id)| key(Time(opened), &id)), size + 1).await?;
        let page = Page::cut(usages, size, |last| row_token(last.opened.0, &last.first_session_id));
        let bills = self.summaries(&self.bills(page.items, &calendar).await?).await?;
        Ok(ListBillsResponse { bills, next_page_token: page.next_token })
    }

    /// The closed parties that first opened during `span`, the latest first, from the one after the key `after`.
    pub(super) async fn closed(&self, span: Span, after: Option<String>, limit: u16) -> Reply<Vec<Usage>> {
        // "~" comes after every id.
        let (after, before) = (after.unwrap_or_default().max(key(span.end, "~")), key(span.start, "~"));
        let entries = self.takings().entries(&after, &before, limit).await.map_err(status)?;
        let usages = entries.iter().map(|(_, value)| lane::Usage::decode(value.as_slice()).map(Usage::from));
        let damaged = |_| status(Error::from(Damage::new("an entry of the takings is malformed")));
        usages.collect::<Result<_, _>>().map_err(damaged)
    }

    pub(super) async fn bills(&self, usages: Vec<Usage>, calendar: &Calendar) -> Reply<Vec<(Usage, Bill)>> {
        let (balances, now) = (self.records.balances(&usages).await?, self.records.now());
        let with_bill = |(usage, balance)| {
            let bill = Bill::new(&usage, balance, calendar, now);
            (usage, bill)
        };
        Ok(usages.into_iter().zip(balances).map(with_bill).collect())
    }

    pub(super) async fn summaries(&self, bills: &[(Usage, Bill)]) -> Reply<Vec<BillSummary>> {
        let sessions = Vec::from_iter(bills.iter().map(|(usage, _)| usage.first_session_id.as_str()));
        let mut seated = self.records.seated_in(&sessions).await?;
        Ok(bills.iter().zip(sessions).map(|(bill, id)| view::summary(bill, seated.remove(id))).collect())
    }

    pub(super) fn takings(&self) -> Consumer {
        self.records.store.consumer("takings")
    }
}

/// It sorts the latest opened first, so a business day is one range.
pub(super) fn key(opened: Time, first_session_id: &str) -> String {
    format!("{:019}/{first_session_id}", i64::MAX - opened.0.max(0))
}
