//! An evening run from the front desk.

use super::driver::Browser;
use crate::support::{Party, Server};

/// The main path: a lane is opened at the desk, bowled on the keypad and shown overhead.
pub(super) async fn open_and_bowl(desk: &Browser, overhead: &Browser) -> Server {
    let server = Server::start(&[]);
    overhead.visit(&server, "/lanes/3").await;
    overhead.see("#welcome .ready", "Ready to roll").await;

    desk.visit(&server, "/").await;
    desk.tap("#lane-3 .open").await;
    desk.fill("[name='players.1.name']", "Ana\n<b>Bob</b>").await;
    desk.tap("#finer summary").await;
    desk.fill("[name='players.2.average']", "120").await;
    desk.tap("#purchase summary").await;
    desk.fill("[name=gamesBought]", "2").await;
    desk.tap("#open").await;
    desk.see("#lane-3 .name", "Ana <b>Bob</b>").await;
    overhead.see(".line .name, .line .tag, .facts b", "Game 1 of 2 Ana <b>Bob</b> Hcp +90").await;

    desk.tap("#panel a[href='/lanes/3/keypad']").await;
    desk.tap("#counts button[value='7']").await;
    desk.see("#counts button:disabled", "4 5 6 7 8 9").await;
    overhead
        .run("new MutationObserver(() => window.cheer ??= flourish.innerText).observe(flourish, {childList: true})")
        .await;
    desk.tap("#counts .clear").await;
    overhead.see(".mark", "7 /").await;
    overhead.see(".sum", "").await;
    overhead.see(".call .name", "<b>Bob</b>").await;
    overhead.see(".outlook", "Max 290 Max 390").await;
    assert_eq!(overhead.run("return window.cheer").await, "SPARE!\nAna");
    desk.see(".notice", "").await;
    overhead.see(".notice", "").await;
    server
}

#[tokio::test]
#[ignore = "needs Firefox"]
async fn a_lane_is_opened_and_bowled_in_firefox() {
    open_and_bowl(&Browser::firefox().await, &Browser::firefox().await).await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_lane_is_opened_and_bowled_in_chromium() {
    let (desk, overhead) = (Browser::start(&[]).await, Browser::start(&[]).await);
    let _server = open_and_bowl(&desk, &overhead).await;
    desk.assert_no_errors().await;
    overhead.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_party_is_extended_moved_closed_and_found_again() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10, 3, 4]).await;
    let desk = Browser::at(&server, "/").await;
    desk.tap("#lane-1 [data-panel]").await;
    desk.tap("#adjust summary").await;
    desk.fill("#set-games [type=number]", "2\n").await;
    desk.tap("#add-game button").await;
    desk.see("#lane-1 .state", "Frame 3 Game 1 of 3").await;

    desk.tap("#move summary").await;
    desk.tap("#free-2 input").await;
    desk.fill("#move [name=reason]", "pinsetter jam").await;
    desk.tap("#move-to button").await;
    desk.see("#lane-2 .name", "Ana").await;

    desk.tap("#lane-2 [data-panel]").await;
    desk.tap("#close").await;
    desk.count("#unfinished", 1).await;
    desk.tap("#close-lane button").await;
    desk.tap("#closed .primary").await;
    desk.count(".lane.playing", 0).await;
    assert!(party.read().await.unwrap().close_time.is_some());

    desk.tap("nav [href='/sessions']").await;
    desk.fill("#search [name=on_lane]", "15\n").await;
    desk.see("tbody", "Nothing here yet.").await;
    desk.fill("#search [name=on_lane]", "2\n").await;
    desk.tap("tbody [href$=history]").await;
    desk.see("tbody q", "pinsetter jam").await;
    desk.tap(".heading .button").await;
    desk.see(".sum", "17 24").await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_refusal_is_in_the_pages_language_and_leaves_the_form_as_it_is() {
    let server = Server::start(&[]);
    let desk = Browser::at(&server, "/").await;
    desk.tap("[data-lang=pt]").await;
    desk.see("#lanes h2", "Pistas").await;
    desk.tap("#lane-1 .open").await;
    let long = "Jo".repeat(21);
    desk.fill("[name='players.1.name']", &format!("{long}\n\n")).await;
    desk.see("#panel-notice", "O nome deve ter de 1 a 40 caracteres comuns.").await;
    desk.settle().await;
    assert_eq!(desk.value("[name='players.1.name']").await, long);
    desk.assert_only_requests_failed().await;
}
