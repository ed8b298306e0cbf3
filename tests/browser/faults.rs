//! A fault of the page's own scripts is called one, and is never taken for the network's.

use super::driver::Browser;
use crate::support::{Party, Server};

const FAULT: &str = "This page’s script has failed. Reload it, or use a newer browser.";

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_ball_that_a_fault_kept_from_being_sent_is_not_retried() {
    let server = Server::start(&[]);
    Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let keypad = Browser::at(&server, "/lanes/1/keypad").await;
    let fault = "window.tries = 0; Request = class extends Request {
        constructor(path, options) { super(path, options); if (options.body) [tries++].missing(); }
    }";
    keypad.run(fault).await;
    keypad.tap("#counts button[value='4']").await;
    keypad.see(".mark, .notice", FAULT).await;
    keypad.settle().await;
    assert_eq!(keypad.run("return tries").await, 1);
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_panel_that_a_fault_kept_from_opening_says_so() {
    let server = Server::start(&[]);
    let desk = Browser::at(&server, "/?lang=pt").await;
    desk.run("delete window.AbortController").await;
    desk.tap("#lane-1 .open").await;
    desk.see(".notice", "O script desta página falhou. Recarregue-a ou use um navegador mais novo.").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn an_overhead_screen_stays_current_after_a_fault() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let overhead = Browser::at(&server, "/lanes/1").await;
    overhead.run("delete window.DOMParser").await;
    party.bowl(&[1]).await;
    overhead.see(".notice", FAULT).await;
    party.bowl(&[2]).await;
    overhead.see(".mark, #connection", "1 2").await;
}
