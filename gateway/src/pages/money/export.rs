//! The day's report as CSV. Each of its three tables is a file, so that every column holds one kind of thing.

use axum::{extract::Query, response::Response};
use boliche_proto::desk::v1::{BillSummary, Contact, Day, LaneUse};
use serde::Serialize;

use super::{METHODS, plot::use_of, report};
use crate::pages::{booking::OnDay, download::attachment, problem::Problem, spreadsheet::Separator, visit::Visit};

const TIME_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

type Download = Result<Response, Problem>;

pub(super) async fn totals(visit: Visit, Query(OnDay { date }): Query<OnDay>, separator: Separator) -> Download {
    let (day, report) = report::read(&visit, date).await?;
    let by = |method| report.methods.iter().find(|total| total.method() == method).map_or(0, |total| total.cents);
    let billed = [report.bowling_cents, report.extras_cents, report.discount_cents, report.billed_cents];
    let amounts = [&billed[..], &METHODS.map(by), &[report.paid_cents, report.owing_cents]].concat();
    let amounts = Vec::from_iter(amounts.into_iter().map(|cents| amount(cents, separator)));
    let columns = "date currency sessions games bowling extras discounts billed cash card transfer other paid owed";
    file("totals", &day, separator, columns, [(&day.date, &report.currency, report.party_count, report.games, amounts)])
}

pub(super) async fn bills(visit: Visit, Query(OnDay { date }): Query<OnDay>, separator: Separator) -> Download {
    let (day, _) = report::read(&visit, date).await?;
    let mut page = report::bills(&visit, &day, String::new()).await?;
    let mut bills = page.bills;
    while !page.next_page_token.is_empty() {
        page = report::bills(&visit, &day, page.next_page_token).await?;
        bills.append(&mut page.bills);
    }
    let row = |bill: BillSummary| {
        let times = [bill.open_time, bill.close_time].map(|time| visit.clock(&time, TIME_FORMAT));
        let amounts = [bill.total_cents, bill.paid_cents, bill.due_cents].map(|cents| amount(cents, separator));
        let Contact { name, phone } = bill.contact.unwrap_or_default();
        let people = [name, phone, bill.player_names.join(", ")].map(|text| separator.text(&text));
        (bill.session_id, times, bill.lane, people, amounts)
    };
    let columns = "session opened closed lane name phone players billed paid due";
    file("bills", &day, separator, columns, bills.into_iter().map(row))
}

pub(super) async fn lanes(visit: Visit, Query(OnDay { date }): Query<OnDay>, separator: Separator) -> Download {
    let (day, report) = report::read(&visit, date).await?;
    let starts = Vec::from_iter(day.hours.iter().map(|hour| visit.clock(&hour.start_time, TIME_FORMAT)));
    let rows = |lane: &LaneUse| {
        let hours = starts.iter().enumerate().map(|(index, start)| (lane.lane, start, use_of(lane, index)));
        Vec::from_iter(hours.filter(|&(.., used)| used != (0, 0)))
    };
    file("lanes", &day, separator, "lane hour minutes frames", report.lanes.iter().flat_map(rows))
}

fn file(
    name: &str,
    day: &Day,
    separator: Separator,
    columns: &str,
    rows: impl IntoIterator<Item = impl Serialize>,
) -> Download {
    let body = [separator.header(&Vec::from_iter(columns.split(' '))), separator.rows(rows)?].concat();
    Ok(attachment(&format!("{name}-{}.csv", day.date), "text/csv", body))
}

/// A number to the spreadsheets that split at this separator.
fn amount(cents: i64, separator: Separator) -> String {
    let mark = match separator {
        Separator::Comma => '.',
        Separator::Semicolon => ',',
    };
    format!("{}{}{mark}{:02}", if cents < 0 { "-" } else { "" }, (cents / 100).abs(), (cents % 100).abs())
}
