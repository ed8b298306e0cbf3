//! Pages, JSON and events in gzip.

use std::io::Write;

use flate2::write::GzDecoder;
use reqwest::{RequestBuilder, Response};
use serde_json::json;

use super::{LANES, SCORE_FRAMES};
use crate::support::{Party, Server, http};

struct Unpacking(Response, GzDecoder<Vec<u8>>);

impl Unpacking {
    async fn ask(request: RequestBuilder) -> Self {
        let reply = request.header("accept-encoding", "gzip, br").send().await.unwrap();
        assert!(reply.headers()["content-encoding"] == "gzip" && reply.status() == 200, "{reply:?}");
        Self(reply, GzDecoder::new(Vec::new()))
    }

    /// Reads until what has come holds `wanted`, and ends in `end`.
    async fn until(&mut self, wanted: &str, end: &str) -> String {
        loop {
            let text = String::from_utf8_lossy(self.1.get_ref());
            if text.contains(wanted) && text.ends_with(end) {
                return text.into_owned();
            }
            self.1.write_all(&self.0.chunk().await.unwrap().expect("the reply ended")).unwrap();
            self.1.flush().unwrap();
        }
    }
}

#[tokio::test]
async fn pages_and_json_are_compressed_only_for_a_client_that_accepts_it() {
    let server = Server::start(&[]);
    let batch = |games| {
        let url = format!("{}/{}", server.url, SCORE_FRAMES.replace("/S", "/BatchS"));
        http().post(url).json(&json!({"games": vec![json!({"notation": "X X X"}); games]}))
    };
    for request in [http().get(&server.url), batch(1), batch(1_000)] {
        let plain = request.try_clone().unwrap().send().await.unwrap().text().await.unwrap();
        let mut packed = Unpacking::ask(request).await;
        assert!(packed.0.content_length().unwrap() < plain.len() as u64 / 2);
        assert_eq!(packed.until(&plain, "").await, plain);
    }
    assert_eq!(batch(1).header("accept-encoding", "br, identity;q=0").send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn each_event_comes_whole_at_once_and_a_proxy_is_told_to_pass_it_on() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["A", "B", "C", "D", "E", "F"], &[4; 100]).await;
    let mut events =
        Unpacking::ask(http().get(format!("{}/{LANES}/WatchLane?message={{\"lane\":1}}", server.url))).await;
    assert_eq!(events.0.headers()["x-accel-buffering"], "no");
    for _ in 0..10 {
        events.until(&format!(r#""revision":"{}""#, party.session.revision), "}\n\n").await;
        party.bowl(&[1]).await;
    }
}
