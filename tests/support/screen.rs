//! An overhead screen without a browser. It makes the requests that the page's scripts make.

use std::io::Write;

use boliche_proto::lane::v1::OpenSessionRequest;
use flate2::write::GzDecoder;
use reqwest::{Client, Response};

use super::{Party, Proxy, Server, WAIT_LIMIT, http, players};

/// What Chromium sends with every request, since it counts on the wire.
const HEADERS: [(&str, &str); 5] = [
    ("accept", "*/*"),
    ("accept-encoding", "gzip, deflate"),
    ("accept-language", "en"),
    ("connection", "keep-alive"),
    ("user-agent", "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/76.0 Safari/537.36"),
];

/// A reply's body, unzipped as it comes.
struct Body {
    response: Response,
    decoder: Option<GzDecoder<Vec<u8>>>,
}

impl Body {
    async fn get(client: &Client, site: &str, path: &str) -> Self {
        let url = format!("{site}{path}");
        let request = client.get(&url).header("referer", &url).header("boliche-origin", site);
        let request = HEADERS.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response = request.timeout(WAIT_LIMIT * 10).send().await.unwrap().error_for_status().unwrap();
        let decoder = response.headers().contains_key("content-encoding").then(|| GzDecoder::new(Vec::new()));
        Self { response, decoder }
    }

    async fn more(&mut self) -> Option<Vec<u8>> {
        let chunk = self.response.chunk().await.unwrap()?;
        let Some(decoder) = &mut self.decoder else { return Some(chunk.into()) };
        decoder.write_all(&chunk).and_then(|()| decoder.flush()).unwrap();
        Some(std::mem::take(decoder.get_mut()))
    }
}

/// The events of `/live`.
pub(crate) struct WakeUps {
    body: Body,
    unread: String,
}

impl WakeUps {
    pub(crate) async fn open(site: &str, subjects: &str) -> Self {
        Self { body: Body::get(&http(), site, &format!("/live?follow={subjects}")).await, unread: String::new() }
    }

    /// The next subject named, or `None` at the end of the stream.
    pub(crate) async fn next(&mut self) -> Option<String> {
        let next = async {
            loop {
                while let Some(end) = self.unread.find("\n\n") {
                    let event: String = self.unread.drain(..end + 2).collect();
                    match event.trim().strip_prefix("data: ").unwrap() {
                        "ping" => {}
                        subject => return Some(subject.to_owned()),
                    }
                }
                self.unread += std::str::from_utf8(&self.body.more().await?).unwrap();
            }
        };
        tokio::time::timeout(WAIT_LIMIT, next).await.expect("no wake-up came")
    }
}

/// It has two connections of its own: one for the wake-ups, and one for the page.
pub(crate) struct Screen {
    site: String,
    lane: i32,
    client: Client,
    wake_ups: WakeUps,
}

impl Screen {
    /// On a lane that is in play. It has shown the page once.
    pub(crate) async fn open(site: &str, lane: i32) -> Self {
        let wake_ups = WakeUps::open(site, &format!("lane:{lane}")).await;
        let mut screen = Self { site: site.into(), lane, client: http(), wake_ups };
        screen.next_page().await;
        screen
    }

    /// Waits for a wake-up, and fetches the page with no rest.
    pub(crate) async fn next_page(&mut self) -> String {
        self.wake_ups.next().await.unwrap();
        let (mut body, mut page) =
            (Body::get(&self.client, &self.site, &format!("/lanes/{}", self.lane)).await, vec![]);
        while let Some(bytes) = body.more().await {
            page.extend(bytes);
        }
        String::from_utf8(page).unwrap()
    }
}

/// The bytes, both ways and with their headers, that a screen takes for a ball on its own lane, and for one on another.
/// The venue has 48 lanes, each with six players, and the screen's game is near its end.
pub(crate) async fn bytes_for_a_ball() -> (usize, usize) {
    let server = Server::start(&["--lanes", "48"]);
    let names = ["Ana Beatriz", "Bob", "Cleópatra", "Davi", "Eduarda", "Francisco"];
    let rolls: Vec<_> = (0..55).flat_map(|frame| [frame % 10, (9 - frame % 10).min(frame % 7)]).collect();
    let timed =
        OpenSessionRequest { lane: 1, players: players(&names), rolls, minutes_bought: 90, ..Default::default() };
    let (mut own, mut others) = (Party::open_with(server.lanes(), timed).await.unwrap(), Vec::new());
    for lane in 2..=48 {
        others.push(Party::open(own.client.clone(), lane, &names, &[]).await);
    }
    let proxy = Proxy::to(&server.address);
    let mut screen = Screen::open(&format!("http://{}", proxy.address), 1).await;
    let mut own_ball = async || {
        let before = proxy.carried();
        own.bowl(&[1]).await;
        screen.next_page().await;
        proxy.carried() - before
    };

    let (for_own, before) = (own_ball().await, proxy.carried());
    for party in &mut others {
        party.bowl(&[1]).await;
    }
    // Whatever those balls sent has come by the time that a later one of the screen's own is shown.
    own_ball().await;
    (for_own, (proxy.carried() - before).saturating_sub(for_own) / others.len())
}
