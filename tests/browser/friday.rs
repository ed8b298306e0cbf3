//! A Friday on two lanes, from the first booking to the day's report, all through the pages.

use jiff::{Timestamp, civil::Weekday};
use serde_json::json;

use super::driver::Browser;
use crate::support::Server;

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_friday_runs_from_booking_to_report() {
    let server = Server::start(&["--lanes", "2", "--time-zone", "America/Sao_Paulo"]);
    let desk = Browser::start(&[]).await;
    // Times are the venue's, wherever the browser thinks it is.
    desk.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Asia/Tokyo"})).await;
    set_prices(&desk, &server).await;
    book(&desk, &server).await;
    seat_and_queue(&desk).await;
    settle_and_close(&desk).await;

    desk.tap("#lane-2 .cover").await;
    desk.tap("#close").await;
    desk.tap("#close-lane button").await;
    desk.tap("#closed .primary").await;
    desk.see("#owing .due", "Owes R$90.00").await;

    desk.tap("nav [href='/report']").await;
    desk.see("#billed, #paid, #owed", "R$210.00 R$120.00 R$90.00").await;
    desk.see("#still-open", "1 party is still open, and is not counted here. It has paid R$0.00 so far.").await;
    desk.see("#methods th, #methods td", "Card R$120.00 Paid R$120.00").await;
    desk.tap("#debtors .link").await;
    desk.tap("#pay .button").await;
    desk.see("#billed, #paid, #owed", "R$210.00 R$210.00 R$0.00").await;
    desk.assert_only_requests_failed().await;
}

async fn set_prices(desk: &Browser, server: &Server) {
    desk.visit(server, "/settings").await;
    desk.fill("#house [name=currency]", "BRL\n").await;
    desk.see("#house output", "Saved").await;
    for (typed, valid) in [("1.250", false), ("1,250", false), ("-5", false), ("1.250,00", true), ("90", true)] {
        desk.fill("[name='prices.hourCents']", typed).await;
        desk.count("[name='prices.hourCents']:valid", valid.into()).await;
    }
    desk.fill("[name='prices.gameCents']", "19,9").await;
    desk.fill("[name='prices.extras.0.name']", "Shoes").await;
    desk.fill("[name='prices.extras.0.cents']", "8.00").await;
    desk.tap("#prices .primary").await;
    desk.see("#prices output", "Saved").await;
    assert_eq!(desk.value("[name='prices.gameCents']").await, "19.90");
}

async fn book(desk: &Browser, server: &Server) {
    let today = Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date();
    desk.visit(server, &format!("/reservations?date={}", today.nth_weekday(1, Weekday::Friday).unwrap())).await;
    desk.tap("#new-reservation").await;
    desk.fill("#book [name=name]", "Silva").await;
    desk.fill("#book [name=players]", "8\n").await;
    desk.see("#particulars dd", "19:00–20:00 1–2 8").await;
    desk.tap("#panel .dismiss").await;
    desk.see("#timeline .bar bdi", "Silva Silva").await;

    desk.tap("#new-reservation").await;
    desk.fill("#book [name=name]", "Costa\n").await;
    desk.tap("#next-start button").await;
    desk.see("#free-times [aria-pressed=true]", "20:00").await;
    desk.tap("#book-it").await;
    desk.see("#particulars dd", "20:00–21:00 1 4").await;
    desk.tap("#move-reservation").await;
    desk.tap("#free-times [data-start$='T21:30']").await;
    desk.tap("#book-it").await;
    desk.see("#particulars dd", "21:30–22:30 1 4").await;
    desk.tap("#cancel summary").await;
    desk.tap("#cancel button").await;
    desk.see("#reservations .link", "Silva").await;
}

async fn seat_and_queue(desk: &Browser) {
    desk.tap("#track-1 .bar").await;
    desk.fill("#seat textarea", "Ana, Bia\nCaio").await;
    desk.tap("#seat .primary").await;
    desk.see("h1", "Silva").await;
    desk.count("#standings tbody tr", 8).await;

    desk.tap("nav [href='/']").await;
    desk.see(".lane .group, .lane .due", "Silva Owes R$90.00 Silva Owes R$90.00").await;
    desk.tap("#waiting [data-panel=join]").await;
    desk.fill("#join [name=name]", "Marina\n").await;
    desk.see("#waiting .name", "Marina").await;
    desk.count("#waiting .primary", 0).await;
}

async fn settle_and_close(desk: &Browser) {
    desk.tap("#lane-1 .cover").await;
    desk.tap("#add-minutes button").await;
    desk.see("#lane-1 .due", "Owes R$112.50").await;
    desk.tap("#close").await;
    desk.tap("#extras summary").await;
    desk.fill("#listed-extra [name=quantity]", "2\n").await;
    desk.see("#due", "R$128.50").await;
    desk.tap("#discount summary").await;
    desk.fill("#discount [name=cents]", "8,50").await;
    desk.fill("#discount [name=reason]", "birthday\n").await;
    desk.see("#due", "R$120.00").await;
    desk.tap("#pay [value=PAYMENT_METHOD_CARD]").await;
    desk.tap("#pay .button").await;
    desk.see("#total, #due", "R$120.00 R$0.00").await;
    desk.tap("#close-lane button").await;
    desk.see("#closed [data-panel^=resume]", "Resume").await;
    desk.tap("#closed .primary").await;

    desk.tap("#waiting .primary").await;
    desk.see("#panel-title, #lane-1 .group", "Marina Lane 1").await;
    desk.tap("#panel .dismiss").await;
}
