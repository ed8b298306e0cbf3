//! The bill's panel, under quick fingers and while the party goes on.

use boliche_proto::{
    desk::v1::{desk_service_client::DeskServiceClient, *},
    lane::v1::RecordRollRequest,
};
use serde_json::json;

use super::driver::Browser;
use crate::support::{Party, Server, ball};

/// The bill of Ana on lane 1, who has bowled ten frames at 20.00 a game.
async fn bill(server: &Server) -> Browser {
    let prices = Some(Prices { game_cents: 2000, ..Default::default() });
    let prices = SetPricesRequest { prices, ..Default::default() };
    DeskServiceClient::new(server.channel()).set_prices(prices).await.unwrap();
    Party::open(server.lanes(), 1, &["Ana"], &[10; 10]).await;
    let desk = Browser::at(server, "/").await;
    desk.tap("#lane-1 .cover").await;
    desk.tap("#close").await;
    desk.see("#due", "20.00").await;
    desk
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn neither_a_second_enter_nor_a_held_one_records_the_rest_of_a_bill() {
    let server = Server::start(&[]);
    let desk = bill(&server).await;
    desk.fill("#pay [name=cents]", "5\n").await;
    desk.see("#due", "15.00").await;
    desk.press("\n").await;
    desk.tap("#pay [name=cents]").await;
    let held =
        json!({"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "autoRepeat": true});
    desk.devtools("Input.dispatchKeyEvent", held).await;

    desk.fill("#pay [name=cents]", "18\n").await;
    desk.see("#bill .payment td", "−5.00 −18.00").await;
    desk.see("#lane-1 .due", "−3.00").await;
    desk.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_lane_is_not_closed_on_a_bill_that_the_party_has_outrun() {
    let server = Server::start(&[]);
    let desk = bill(&server).await;
    let roll = RecordRollRequest { lane: 1, ball: Some(ball(10)), ..Default::default() };
    server.lanes().record_roll(roll).await.unwrap();
    desk.tap("#close-lane button").await;
    let warning =
        "The party has gone on since this was read, so the lane is still open. Check the bill, and close again.";
    desk.see("#panel-notice", warning).await;
    desk.tap("#close-lane button").await;
    desk.see("#owing .name, #owing .due", "Ana Owes 20.00").await;
    desk.assert_only_requests_failed().await;
}
