//! nginx in front of the gateway.

use boliche_proto::scoring::v1::scoring_service_client::ScoringServiceClient;
use boliche_proto::{lane::v1::WatchLaneRequest, scoring::v1::ScoreFramesRequest};
use reqwest::Response;
use serde_json::json;
use tonic::transport::Endpoint;

use super::nginx::{Nginx, example};
use crate::support::{Certificate, Lanes, Server, blamed, http, next};

const TOKEN: &str = "a-token-for-the-proxy-tests";
const LANES: &str = "boliche.lane.v1.LaneSessionService";

async fn read_until(events: &mut Response, wanted: &str) {
    let mut text = Vec::new();
    while !String::from_utf8_lossy(&text).contains(wanted) {
        text.extend(events.chunk().await.unwrap().expect("the stream ended"));
    }
}

/// Signs in, opens lane 1, and sees that on a screen, as an old browser at `origin` would. Returns the cookie.
async fn use_the_desk(url: &str, origin: &str) -> String {
    let post = |path: &str| http().post(format!("{url}/{path}")).header("origin", origin);
    let form = post("sign-in").header("content-type", "application/x-www-form-urlencoded");
    let signed_in = form.body(format!("token={TOKEN}")).send().await.unwrap();
    assert!(signed_in.status() == 303 && signed_in.headers()["location"] == "/", "{signed_in:?}");
    let set_cookie = signed_in.headers()["set-cookie"].to_str().unwrap();
    let cookie = set_cookie.split(';').next().unwrap();

    let mut events = http().get(format!("{url}/{LANES}/WatchLane?message={{\"lane\":1}}")).send().await.unwrap();
    read_until(&mut events, "data:").await;
    let open = || {
        let request = http().post(format!("{url}/{LANES}/OpenSession")).header("cookie", cookie);
        request.json(&json!({"lane": 1, "players": [{"name": "Quiteria"}]}))
    };
    assert_eq!(open().header("origin", "https://other.example").send().await.unwrap().status(), 403);
    assert_eq!(open().header("origin", origin).send().await.unwrap().status(), 200);
    // The stream stays open, so an event that nginx held back would never come.
    read_until(&mut events, "Quiteria").await;

    let page = http().get(format!("{url}/lanes/1")).send().await.unwrap();
    assert!(page.text().await.unwrap().contains("Quiteria"));
    set_cookie.into()
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn the_manuals_example_serves_everything_on_one_port() {
    let (server, tls) = (Server::start(&["--staff-token", TOKEN]), Certificate::new());
    let places = [
        ("listen 443", "listen ADDRESS"),
        ("127.0.0.1:8080", &server.address),
        ("/etc/boliche/cert.pem", &tls.cert),
        ("/etc/boliche/key.pem", &tls.key),
    ];
    let nginx = Nginx::start(&example("## In front", &places)).await;

    let web = tls.reach(&nginx.address, "http/1.1").await;
    assert!(use_the_desk(&format!("http://{web}"), &format!("https://{web}")).await.contains("; Secure"));
    let largest = http().post(format!("http://{web}/boliche.scoring.v1.ScoringService/ScoreFrames"));
    let largest = largest.header("content-type", "application/json").body(" ".repeat((4 << 20) - 2) + "{}");
    assert_eq!(largest.send().await.unwrap().status(), 200);

    let grpc = Endpoint::from_shared(format!("http://{}", tls.reach(&nginx.address, "h2").await)).unwrap();
    let watch = Lanes::new(grpc.connect_lazy()).watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap();
    assert!(next(&mut watch.into_inner()).await.session.is_some());
    let largest = ScoreFramesRequest { notation: " ".repeat((4 << 20) - 5), ..Default::default() };
    assert_eq!(blamed(ScoringServiceClient::new(grpc.connect_lazy()).score_frames(largest).await), "notation");
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn near_default_nginx_serves_the_pages_and_their_events() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let location = format!("location / {{ proxy_pass {}; proxy_set_header Host $host; }}", server.url);
    let nginx = Nginx::start(&format!("server {{ listen ADDRESS; {location} }}")).await;
    let url = format!("http://{}", nginx.address);
    use_the_desk(&url, &url).await;
}
