//! The day's report.

use askama::Template;
use axum::extract::Query;
use boliche_proto::desk::v1::{
    BillSummary, Day, DayReport, GetBoardRequest, GetDayReportRequest, ListBillsRequest, ListBillsResponse,
};
use prost_types::Timestamp;

use super::{Currency, plot::Plot};
use crate::pages::{
    booking::OnDay,
    problem::Problem,
    visit::{Page, Visit, render},
};

/// The page lists one page of bills, and the download has them all.
const BILLS_A_PAGE: i32 = 500;

#[derive(Template)]
#[template(path = "money/report.html")]
struct Report {
    visit: Visit,
    day: Day,
    report: DayReport,
    bills: ListBillsResponse,
    /// The day's parties that have not closed. What they have paid is in the till, but not yet in the report.
    open: Vec<BillSummary>,
    plot: Plot,
    currency: Currency,
}

impl Report {
    fn paid_by_open(&self) -> i64 {
        self.open.iter().map(|bill| bill.paid_cents).sum()
    }
}

pub(super) async fn page(visit: Visit, Query(OnDay { date }): Query<OnDay>) -> Page {
    let (day, report) = read(&visit, date).await?;
    let bills = bills(&visit, &day, String::new()).await?;
    let board = visit.desk()?.get_board(GetBoardRequest {}).await?.into_inner().board.unwrap_or_default();
    let seconds = |time: Option<Timestamp>| time.map(|time| time.seconds);
    let mut open = board.open_bills;
    open.retain(|bill| {
        !bill.demo && (seconds(day.start_time)..seconds(day.end_time)).contains(&seconds(bill.open_time))
    });
    let (plot, currency) = (Plot::new(&day, &report), Currency::new(visit.lang, &report.currency));
    render(&Report { visit, day, report, bills, open, plot, currency })
}

pub(super) async fn read(visit: &Visit, date: String) -> Result<(Day, DayReport), Problem> {
    let reply = visit.desk()?.get_day_report(GetDayReportRequest { date }).await?;
    let mut report = reply.into_inner().report.unwrap_or_default();
    Ok((report.day.take().unwrap_or_default(), report))
}

pub(super) async fn bills(visit: &Visit, day: &Day, page_token: String) -> Result<ListBillsResponse, Problem> {
    let request = ListBillsRequest { date: day.date.clone(), page_size: BILLS_A_PAGE, page_token };
    Ok(visit.desk()?.list_bills(request).await?.into_inner())
}
