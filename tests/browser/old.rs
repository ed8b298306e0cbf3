//! Old televisions and tablets, as far as today's tools can stand in for them.

use std::{fs, path::Path, process::Command};

use serde_json::json;

use super::{desk::open_and_bowl, driver::Browser};
use crate::support::{Party, Server};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../gateway/assets");

/// What Chromium 76, Firefox 68 or Safari 14 lacks, and a script might reach for.
const NEWER_APIS: &str = "AbortSignal.timeout AbortSignal.any AbortSignal.abort Array.prototype.at \
    Array.prototype.findLast Array.prototype.toSorted Blob.prototype.arrayBuffer Blob.prototype.text BroadcastChannel \
    Element.prototype.replaceChildren HTMLDialogElement.prototype.close HTMLDialogElement.prototype.open \
    HTMLDialogElement.prototype.showModal HTMLFormElement.prototype.requestSubmit Object.groupBy Promise.allSettled \
    Promise.withResolvers SharedWorker String.prototype.at String.prototype.replaceAll \
    SubmitEvent.prototype.submitter Crypto.prototype.randomUUID reportError structuredClone";

async fn without_newer_apis() -> Browser {
    let browser = Browser::start(&[]).await;
    let source: String = NEWER_APIS.split_whitespace().map(|api| format!("delete window.{api};")).collect();
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})).await;
    browser
}

pub(super) async fn without_modules() -> Browser {
    let browser = Browser::start(&[]).await;
    browser.devtools("Network.enable", json!({})).await;
    browser.devtools("Network.setBlockedURLs", json!({"urls": ["*/site.js"]})).await;
    browser
}

#[test]
#[ignore = "needs esbuild"]
fn the_scripts_keep_to_their_level_of_syntax() {
    let translated = |script: &Path, level: &str| {
        let output = Command::new("esbuild").arg(script).arg(format!("--target={level}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for entry in fs::read_dir(format!("{ASSETS}/js")).unwrap() {
        let script = entry.unwrap().path();
        let level = if script.ends_with("fallback.js") || script.ends_with("countdown.js") { "es5" } else { "es2019" };
        assert!(translated(&script, level) == translated(&script, "esnext"), "{script:?} needs more than {level}");
    }
}

#[test]
fn the_overheads_styles_use_nothing_newer_than_chromium_76() {
    let newer =
        [" inset:", " min(", " max(", "clamp(", ":is(", ":has(", ":where(", ": end;", ": start;", "cqw", "@layer"];
    for name in ["base", "overhead", "idle", "name-sizes", "sheet", "flourish"] {
        let styles = fs::read_to_string(format!("{ASSETS}/css/{name}.css")).unwrap();
        assert_eq!(newer.iter().find(|feature| styles.contains(*feature)), None, "{name}.css");
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_overhead_has_no_flex_box_with_a_gap() {
    let (server, browser) = (Server::start(&[]), Browser::start(&[]).await);
    Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    Party::open(server.lanes(), 2, &["Ana", "Bob"], &[]).await;
    Party::open(server.lanes(), 3, &["Ana", "Bob", "Cleo", "Davi"], &[]).await;
    let gapped = "return [...document.querySelectorAll('#page *')].filter((element) => {
        const style = getComputedStyle(element);
        return style.display.endsWith('flex') && /[1-9]/.test(style.gap);
    }).map((element) => element.className)";
    for lane in 1..=4 {
        browser.visit(&server, &format!("/lanes/{lane}")).await;
        assert_eq!(browser.run(gapped).await, json!([]), "lane {lane}");
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_lane_is_opened_and_bowled_without_the_newer_apis() {
    let (desk, overhead) = (without_newer_apis().await, without_newer_apis().await);
    let _server = open_and_bowl(&desk, &overhead).await;
    desk.press("81").await;
    overhead.see(".mark", "7 / 8 1").await;
    desk.tap("#tools [data-panel]").await;
    desk.tap("#panel.stand-in .dismiss").await;
    desk.count("#panel[open]", 0).await;
    desk.assert_no_errors().await;
    overhead.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn without_modules_the_overhead_stays_current_through_a_restart_and_the_keypad_says_so() {
    let (mut server, browser) = (Server::start(&[]), without_modules().await);
    browser.visit(&server, "/lanes/1").await;
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[1]).await;
    browser.see(".overhead .mark, .notice", "1").await;
    server.kill();
    browser.see(".mark, .notice", "1 Connection lost. Reconnecting…").await;
    server.restart();
    party.client = server.lanes();
    party.bowl(&[2]).await;
    browser.see(".mark, .notice", "1 2").await;

    browser.visit(&server, "/lanes/1/keypad").await;
    browser.see(".notice", "This page’s script has failed. Reload it, or use a newer browser.").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn with_scripts_off_the_overhead_stays_current() {
    let (server, browser) = (Server::start(&[]), Browser::start(&[]).await);
    browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true})).await;
    browser.visit(&server, "/lanes/1").await;
    browser.count("noscript meta", 1).await;
    Party::open(server.lanes(), 1, &["Ana"], &[1]).await;
    browser.see(".mark", "1").await;
}
