//! Pages that stay current, whatever happens to the server and however many there are.

use boliche_proto::lane::v1::CloseSessionRequest;

use super::driver::Browser;
use crate::support::{Party, Proxy, Server, until};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_page_says_that_the_server_is_gone_and_catches_up_without_a_reload() {
    let mut server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let keypad = Browser::at(&server, "/lanes/1/keypad").await;
    keypad.run("window.sameDocument = true").await;
    party.bowl(&[1]).await;
    keypad.see(".mark", "1").await;

    server.kill();
    keypad.see("#connection", "Connection lost. Reconnecting…").await;
    keypad.tap("#counts button[value='2']").await;
    keypad.see("#notice", "Still sending. No need to tap again.").await;
    server.restart();
    keypad.see(".mark, .notice", "1 2").await;

    party.client = server.lanes();
    party.bowl(&[10]).await;
    keypad.see(".mark", "1 2 X").await;
    assert_eq!(keypad.run("return window.sameDocument").await, true);
    keypad.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_page_served_while_its_service_is_down_recovers_unattended() {
    let (scoring, board) = (Server::start(&["scoring"]), Server::start(&["board-game"]));
    let mut lanes = Server::start(&["lane-session", "--scoring", &scoring.url]);
    let services = ["--scoring", &scoring.url, "--lane-session", &lanes.url, "--board-game", &board.url];
    let gateway = Server::start(&[&["gateway"], &services[..]].concat());
    Party::open(lanes.lanes(), 1, &["Ana"], &[10]).await;
    lanes.kill();

    let (desk, overhead) = (Browser::at(&gateway, "/").await, Browser::at(&gateway, "/lanes/1").await);
    desk.see("#outage", "The lane service is not answering. This page catches up by itself when it is back.").await;
    overhead.see("h1", "A service is not answering").await;
    lanes.restart();
    desk.see("#lane-1 .name, .notice", "Ana").await;
    overhead.see(".line .name, .mark, .notice", "Ana X").await;
    overhead.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_overhead_follows_its_lane_from_party_to_party() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    let overhead = Browser::at(&server, "/lanes/1").await;
    overhead.see(".title", "Perfect").await;
    party.close_session(CloseSessionRequest::default()).await.unwrap();
    overhead.see(".best .name, .best strong", "Ana 300").await;
    Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    overhead.see(".line .name", "Bob").await;
    overhead.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_screen_reloads_when_the_server_has_newer_assets() {
    let server = Server::start(&[]);
    let overhead = Browser::at(&server, "/lanes/1").await;
    let upgrade = "const send = fetch; document.body.classList.add('old'); fetch = async (...request) =>
        new Response((await (await send(...request)).text()).replace('data-version=\"', '$&new'))";
    overhead.run(upgrade).await;
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    overhead.see("body:not(.old) .line .name", "Ana").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_free_lane_shows_a_game_finished_on_another() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 3, &["Ana"], &[10; 10]).await;
    let overhead = Browser::at(&server, "/lanes/2").await;
    party.bowl(&[10, 10]).await;
    overhead.see(".best .name, .best strong", "Ana 300").await;
    overhead.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_screen_notices_a_silent_link() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let (proxy, overhead) = (Proxy::to(&server.address), Browser::start(&[]).await);
    overhead.driver.goto(format!("http://{}/lanes/1", proxy.address)).await.unwrap();
    party.bowl(&[1]).await;
    overhead.see(".mark", "1").await;
    proxy.silence_open_connections();
    proxy.silence_new_connections(true);
    let notice = "return document.getElementById('connection').textContent";
    until("the screen says so", async || overhead.run(notice).await == "Connection lost. Reconnecting…").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn subjects_beyond_the_bound_of_a_stream_are_still_woken() {
    let server = Server::start(&["--lanes", "40"]);
    let browser = Browser::at(&server, "/sessions").await;
    let tabs = "window.woken = new Set();
        for (let lane = 1; lane <= 40; lane++) {
            const { port } = new SharedWorker('/assets/feed.js');
            const answer = () => port.postMessage([`lane:${lane}`]);
            port.onmessage = ({ data }) => (data === 'changed' ? woken.add(lane) : answer());
            answer();
        }";
    browser.run(tabs).await;
    until("every tab is woken", async || browser.run("return woken.size").await == 40).await;
}

async fn seven_tabs(browser: Browser, shared: bool) {
    let server = Server::start(&[]);
    let mut tabs = Vec::new();
    for lane in 1..=7 {
        let party = Party::open(server.lanes(), lane, &["Ana"], &[]).await;
        tabs.push((party, browser.new_tab(&server, &format!("/lanes/{lane}/keypad")).await));
    }
    assert_eq!(browser.run("return 'SharedWorker' in window").await, shared);
    for (mut party, tab) in tabs {
        party.bowl(&[4]).await;
        browser.driver.switch_to_window(tab).await.unwrap();
        browser.see(".mark", "4").await;
        browser.tap("#counts .clear").await;
        browser.see(".mark", "4 /").await;
    }
    browser.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn seven_tabs_all_stay_live() {
    seven_tabs(Browser::start(&[]).await, true).await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn seven_tabs_stay_live_in_a_browser_without_shared_workers() {
    seven_tabs(Browser::start(&["--disable-shared-workers"]).await, false).await;
}
