//! The countdown between two words from the server. The page's stopwatch is moved by hand, so nothing waits for time.

use boliche_proto::lane::v1::*;
use serde_json::json;

use super::{driver::Browser, old::without_modules};
use crate::support::{Party, Server, players};

/// A television whose date is decades off, and whose stopwatch is `elapsed`.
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
