//! What the tests of every subject need.

mod apart;
mod bowlers;
mod clocked;
mod command;
mod contents;
mod damage;
mod data;
mod feed;
mod health;
mod http2;
mod keys;
mod lanes;
mod league;
mod postgres;
mod proxy;
mod retry;
pub(crate) mod screen;
mod server;
mod tls;

use std::{
    fmt::Debug,
    time::{Duration, Instant},
};

use tonic::{Code, Request, Status};
use tonic_types::StatusExt;

pub(crate) use self::{
    apart::Apart,
    bowlers::{Bowlers, figures_equal_the_balls, linked, new_bowler},
    clocked::Clocked,
    command::{Ran, boliche, run, run_with},
    contents::Contents,
    data::Data,
    feed::{FinishedLines, lines_in_feed, read_feed},
    health::{becomes_healthy, health},
    http2::{Http2, framed},
    keys::KeyFile,
    lanes::{Party, ball, control, players, rolls_of},
    league::largest_season,
    postgres::Postgres,
    proxy::Proxy,
    retry::retried,
    server::{Lanes, Server, free_port},
    tls::{Certificate, tunnel},
};

/// How long a test waits for something before it fails. It is generous, since machines are shared.
pub(crate) const WAIT_LIMIT: Duration = Duration::from_secs(60);

/// Asks until there is an answer.
pub(crate) async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + WAIT_LIMIT;
    loop {
        if let Some(answer) = ask().await {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub(crate) async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    eventually(what, async || holds().await.then_some(())).await;
}

/// The next message of a stream.
pub(crate) async fn next<T>(stream: &mut tonic::Streaming<T>) -> T {
    let message = tokio::time::timeout(WAIT_LIMIT, stream.message()).await.expect("no message came");
    message.unwrap().expect("the stream ended")
}

/// The code and the `ErrorInfo` reason of a call that must be refused.
pub(crate) fn refused<T: Debug>(outcome: Result<T, Status>) -> (Code, String) {
    let status = outcome.expect_err("the call was accepted");
    (status.code(), status.get_details_error_info().unwrap_or_else(|| panic!("no ErrorInfo in {status:?}")).reason)
}

/// The field that an `INVALID_ARGUMENT` blames.
pub(crate) fn blamed<T: Debug>(outcome: Result<T, Status>) -> String {
    let status = outcome.expect_err("the call was accepted");
    assert_eq!(status.code(), Code::InvalidArgument, "{status:?}");
    status.get_details_bad_request().expect("no BadRequest").field_violations.remove(0).field
}

pub(crate) fn with_token<T>(token: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    request
}

/// A client for pages and JSON, which no proxy setting can send elsewhere.
pub(crate) fn http() -> reqwest::Client {
    reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(WAIT_LIMIT)
        .build()
        .unwrap()
}
