//! Five-pin on the keypad and the overhead screen.

use boliche_proto::{lane::v1::*, scoring::v1::Discipline};

use super::driver::Browser;
use crate::support::{Party, Server, players};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn five_pin_is_bowled_on_the_deck_the_counts_and_the_keyboard_and_corrected() {
    let server = Server::start(&[]);
    let (discipline, players) = (Discipline::FivePin.into(), players(&["Ana"]));
    let request = OpenSessionRequest { lane: 1, players, discipline, ..Default::default() };
    Party::open_with(server.lanes(), request).await.unwrap();
    let page = Browser::at(&server, "/lanes/1/keypad").await;
    page.tap("[data-mode=deck]").await;
    page.see(".deck .rack span", "2 3 5 3 2").await;
    for button in ["[data-pin='1'] input", "[data-pin='5'] input", ".deck .foul input", ".deck .clear"] {
        page.tap(button).await;
    }
    page.see(".mark", "AF").await;
    page.tap("[data-mode=counts]").await;
    page.see("#counts button:enabled:not([class])", "2 4").await;
    page.tap("#counts .clear").await;
    page.see(".mark", "AF /").await;
    page.settle().await;

    page.press("13f2").await;
    page.see(".mark", "AF / 13 /F").await;
    page.settle().await;
    page.press("5").await;
    page.see(".mark, .sum", "AF / 13 13 /F 18 5").await;
    page.see("[data-keys='u backspace'] small", "5 points in frame 3").await;

    page.tap(".frame button").await;
    page.tap("#draft .foul input").await;
    page.tap("#draft .clear").await;
    page.see(".draft .mark", "XF").await;
    page.tap("#correction button").await;
    page.see(".total", "20").await;
    page.press("-").await;
    page.press("10").await;
    page.see(".total", "35").await;

    page.visit(&server, "/lanes/1").await;
    page.count(".rack i", 5).await;
    page.assert_no_errors().await;
}
