//! A headless browser of one test's own.

use std::time::Instant;

use serde_json::{Value, json};
use thirtyfour::prelude::*;

use super::process::DriverProcess;
use crate::support::{Server, WAIT_LIMIT, eventually, http};

/// A name for the loopback address that browsers trust no more than an address on a venue's network.
pub(super) const LAN_HOST: &str = "venue.test";

pub(super) struct Browser {
    pub(super) driver: WebDriver,
    _process: DriverProcess,
}

impl Browser {
    pub(super) async fn at(server: &Server, path: &str) -> Self {
        let browser = Self::start(&[]).await;
        browser.visit(server, path).await;
        browser
    }

    /// A Chromium, with these switches beside the usual ones.
    pub(super) async fn start(switches: &[&str]) -> Self {
        let hosts = format!("--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1");
        let usual = ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--no-proxy-server", &hosts];
        let mut capabilities = DesiredCapabilities::chrome();
        for switch in [&usual, switches, &["--window-size=1280,900", "--hide-scrollbars", "--accept-lang=en"]].concat()
        {
            capabilities.add_arg(switch).unwrap();
        }
        Self::driven_by("chromedriver", capabilities.into()).await
    }

    /// It has no DevTools protocol, and so no `devtools`, `resize` or `errors`.
    pub(super) async fn firefox() -> Self {
        let mut capabilities = DesiredCapabilities::firefox();
        capabilities.set_headless().unwrap();
        Self::driven_by("geckodriver", capabilities.into()).await
    }

    async fn driven_by(program: &str, capabilities: Capabilities) -> Self {
        let process = DriverProcess::start(program).await;
        let driver = WebDriver::builder(&process.url, capabilities).client(http()).connect().await.unwrap();
        driver.clone().leak().unwrap();
        Self { driver, _process: process }
    }

    pub(super) async fn visit(&self, server: &Server, path: &str) {
        self.driver.goto(format!("{}{path}", server.url)).await.unwrap();
    }

    pub(super) async fn new_tab(&self, server: &Server, path: &str) -> WindowHandle {
        let tab = self.driver.new_tab().await.unwrap();
        self.driver.switch_to_window(tab.clone()).await.unwrap();
        self.visit(server, path).await;
        tab
    }

    /// Sets the size of the page itself, which can be narrower than a window.
    pub(super) async fn resize(&self, width: u32, height: u32) {
        let size = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", size).await;
    }

    pub(super) async fn devtools(&self, command: &str, parameters: Value) {
        let command = json!({"cmd": command, "params": parameters});
        let url = format!("{}session/{}/goog/cdp/execute", self.driver.server_url(), self.driver.session_id());
        http().post(url).json(&command).send().await.unwrap().error_for_status().unwrap();
    }

    pub(super) async fn run(&self, script: &str) -> Value {
        self.driver.execute(script, []).await.unwrap().json().clone()
    }

    pub(super) async fn value(&self, selector: &str) -> Value {
        self.run(&format!("return document.querySelector({}).value", json!(selector))).await
    }

    /// Waits until the page takes input again.
    pub(super) async fn settle(&self) {
        self.count("html.busy", 0).await;
    }

    pub(super) async fn tap(&self, selector: &str) {
        self.settle().await;
        let click = async || self.driver.find(By::Css(selector)).await.ok()?.click().await.ok();
        eventually(&format!("{selector} can be tapped"), click).await;
    }

    pub(super) async fn fill(&self, selector: &str, text: &str) {
        self.settle().await;
        let find = async || self.driver.find(By::Css(selector)).await.ok();
        let field = eventually(&format!("{selector} is there"), find).await;
        field.clear().await.unwrap();
        // Firefox does not take a line feed for the Enter key.
        field.send_keys(text.replace('\n', &Key::Enter.value().to_string())).await.unwrap();
    }

    pub(super) async fn press(&self, keys: &str) {
        self.settle().await;
        self.driver.action_chain().send_keys(keys).perform().await.unwrap();
    }

    /// Waits until the visible matches, with a space between them and blank ones left out, read as `expected`.
    pub(super) async fn see(&self, selector: &str, expected: &str) {
        let texts = "found.filter((e) => e.checkVisibility()).map((e) => e.textContent).join(' ')";
        self.wait(selector, &format!("{texts}.replace(/\\s+/g, ' ').trim()"), json!(expected)).await;
    }

    pub(super) async fn count(&self, selector: &str, expected: usize) {
        self.wait(selector, "found.length", json!(expected)).await;
    }

    async fn wait(&self, selector: &str, reading: &str, expected: Value) {
        let script = format!("const found = [...document.querySelectorAll(arguments[0])]; return {reading}");
        let start = Instant::now();
        eventually(selector, async || {
            let actual = self.driver.execute(&script, [json!(selector)]).await.ok()?.json().clone();
            assert!(actual == expected || start.elapsed() < WAIT_LIMIT / 2, "{selector} is {actual}, not {expected}");
            (actual == expected).then_some(())
        })
        .await;
    }

    /// The errors in the console so far: of scripts, of the content security policy, and of requests.
    pub(super) async fn errors(&self) -> Vec<String> {
        let log = self.driver.browser_log().await.unwrap();
        log.into_iter().filter(|entry| entry.level == "SEVERE").map(|entry| entry.message).collect()
    }

    pub(super) async fn assert_no_errors(&self) {
        assert_eq!(self.errors().await, [""; 0]);
    }

    /// For a test in which requests are meant to fail.
    pub(super) async fn assert_only_requests_failed(&self) {
        let mut errors = self.errors().await;
        errors
            .retain(|error| !error.contains("Failed to load resource") && !error.contains("Failed to fetch a worker"));
        assert_eq!(errors, [""; 0]);
    }
}
