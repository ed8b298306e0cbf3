//! The countdown, between two words from the server and when it runs out.

use boliche_proto::{
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use serde_json::json;

use super::{driver::Browser, old::without_modules};
use crate::support::{Party, Server, http, players, until, with_token};

/// A television whose date is decades off, and whose stopwatch the test moves by setting `elapsed`.
const WRONG_CLOCK: &str = "window.elapsed = 0; performance.now = () => elapsed; Date.now = () => 0;";

async fn check_countdown(screen: Browser) {
    let server = Server::start(&[]);
    let request = OpenSessionRequest { lane: 1, players: players(&["Ana"]), minutes_bought: 90, ..Default::default() };
    let session_id = Party::open_with(server.lanes(), request).await.unwrap().id();
    screen.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": WRONG_CLOCK})).await;
    screen.visit(&server, "/lanes/1").await;
    screen.see("[data-phase=running] small", "Time left").await;
    let stop = StopClockRequest { session_id: session_id.clone(), ..Default::default() };
    let mut control = server.control();
    control.stop_clock(stop).await.unwrap();
    screen.see("[data-phase=stopped] small", "Clock stopped").await;
    control.start_clock(StartClockRequest { session_id, ..Default::default() }).await.unwrap();
    screen.see("[data-phase=running] small", "Time left").await;

    drop(server);
    screen.see("#connection", "Connection lost. Reconnecting…").await;
    for (left_ms, phase, shown) in [
        (3_723_000, "running", "Time left 1:02:03"),
        (300_001, "running", "Time left 5:01"),
        (300_000, "ending", "Time left 5:00"),
        (-61_500, "up", "Time is up +1:01"),
    ] {
        screen.run(&format!("elapsed = document.querySelector('.countdown').dataset.left - {left_ms}")).await;
        screen.see(&format!(".countdown[data-phase={phase}]"), shown).await;
    }
    screen.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn it_goes_by_the_servers_time_and_warns_and_runs_out() {
    check_countdown(Browser::start(&[]).await).await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn it_does_so_without_the_modules_too() {
    check_countdown(without_modules().await).await;
}

#[tokio::test]
#[ignore = "needs Chromium, and a minute"]
async fn a_keypad_learns_by_itself_that_time_is_up_and_the_round_is_the_last() {
    const TOKEN: &str = "the-staff-token-of-this-test";
    let (server, phone) = (Server::start(&["--staff-token", TOKEN]), Browser::start(&[]).await);
    let (players, rolls) = (players(&["Ana", "Bob"]), vec![1, 2]);
    let party = OpenSessionRequest { lane: 1, players, rolls, minutes_bought: 1, ..Default::default() };
    let id = server.lanes().open_session(with_token(TOKEN, party)).await.unwrap().into_inner().session.unwrap().id;
    let request = with_token(TOKEN, GetGuestKeyRequest { subject: Some(Subject::SessionId(id.clone())) });
    let key = server.venue().get_guest_key(request).await.unwrap().into_inner().guest_key;
    phone.visit(&server, &format!("/sessions/{id}/keypad#key={key}")).await;
    let nearly_up = "return /^(0:0|\\+)/.test(document.querySelector('.countdown b').textContent)";
    until("the last seconds have come", async || phone.run(nearly_up).await == true).await;

    phone.see("#time-up", "Time is up. Finish this round, or ask at the front desk for more.").await;
    phone.press("x").await;
    phone.see(".mark", "1 2 X").await;
    phone.press("5").await;
    phone.see(".mark, #notice", "1 2 X Your time is up. Ask at the front desk for more.").await;
    let desk = http().get(&server.url).bearer_auth(TOKEN).send().await.unwrap().text().await.unwrap();
    assert!(desk.contains("lane playing overtime") && desk.contains("<b>+0:"), "{desk}");
    let more = AddMinutesRequest { session_id: id, minutes: 15, ..Default::default() };
    server.control().add_minutes(with_token(TOKEN, more)).await.unwrap();
    phone.count("#time-up", 0).await;
    phone.assert_only_requests_failed().await;
}
