//! A damaged lane, from the moment it is found until staff have freed it.

use super::driver::Browser;
use crate::support::{Party, Server};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn open_screens_show_the_damage_and_recover_when_the_desk_closes_the_lane() {
    let mut server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let overhead = Browser::at(&server, "/lanes/1").await;
    let staff = Browser::at(&server, &format!("/sessions/{}", party.id())).await;
    party.bowl(&[7]).await;
    overhead.see(".mark", "7").await;
    staff.see(".mark", "7").await;

    server.damage_sessions().await;
    overhead.see("h1, .ready, .mark, .notice", "Lane 1 Damaged record").await;
    staff.see("h1, .mark, .notice", "Damaged record").await;

    staff.tap("main [href='/']").await;
    staff.see("#lane-1 .state", "Damaged").await;
    staff.tap("#lane-1 [data-panel]").await;
    staff.see("#panel-title", "Lane 1 · Damaged record").await;
    staff.tap("#close-damaged button").await;
    staff.see("#lane-1 .state, #panel-title", "Free").await;
    overhead.see(".ready, .notice", "Ready to roll").await;

    Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    overhead.see(".line .name", "Bob").await;
    overhead.assert_only_requests_failed().await;
    staff.assert_only_requests_failed().await;
}
