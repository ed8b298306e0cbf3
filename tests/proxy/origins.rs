//! Whose page a request comes from, when a proxy has changed its `Host`.

use reqwest::{Method, RequestBuilder};
use serde_json::json;

use crate::support::{Server, http};

fn score(method: Method, server: &Server, host: &str, origin: &str) -> RequestBuilder {
    let request = http().request(method, format!("{}/boliche.scoring.v1.ScoringService/ScoreFrames", server.url));
    request.header("host", host).header("origin", origin).json(&json!({}))
}

#[tokio::test]
async fn the_venues_own_pages_pass_and_no_others() {
    let server = Server::start(&["--allow-host", "desk.lan"]);
    for (host, origin, fetch_site, status) in [
        ("desk.lan", "http://desk.lan:8088", None, 200),
        ("[::1]", "http://[::1]:8088", None, 200),
        ("desk.lan", "https://desk.lan:8443", Some("same-origin"), 200),
        ("desk.lan:443", "https://desk.lan", None, 200),
        ("desk.lan:80", "http://desk.lan", None, 200),
        ("127.0.0.1:8080", "https://desk.lan", Some("same-origin"), 200),
        ("desk.lan", "https://desk.lan:8443", Some("same-site"), 403),
        ("desk.lan:443", "http://desk.lan", None, 403),
        ("desk.lan:8080", "http://desk.lan", None, 403),
        ("desk.lan", "http://desk.lan.other.example:8088", None, 403),
        ("127.0.0.1:8080", "https://desk.lan", None, 403),
        ("127.0.0.1:8080", "https://rebound.example", Some("same-origin"), 403),
        ("desk.lan", "null", Some("same-origin"), 403),
    ] {
        let request = score(Method::POST, &server, host, origin);
        let request = fetch_site.into_iter().fold(request, |request, site| request.header("sec-fetch-site", site));
        assert_eq!(request.send().await.unwrap().status(), status, "{host} {origin} {fetch_site:?}");
    }

    // So a page that passes only for its host's name can read no answer, and send no JSON.
    for method in [Method::OPTIONS, Method::POST] {
        let reply = score(method, &server, "desk.lan", "http://desk.lan:8088").send().await.unwrap();
        assert!(!reply.headers().contains_key("access-control-allow-origin"));
    }
}

#[tokio::test]
async fn an_allowed_origin_may_name_its_default_port() {
    let server = Server::start(&["--allow-origin", "https://a.example:443,http://b.example:80/,https://c.example:80"]);
    for origin in ["https://a.example", "https://a.example:443", "http://b.example", "https://c.example:80"] {
        let reply = score(Method::POST, &server, "localhost", origin).send().await.unwrap();
        assert!(reply.status() == 200 && reply.headers()["access-control-allow-origin"] == origin, "{origin}");
    }
    for origin in ["http://a.example", "https://a.example:8443", "https://c.example"] {
        assert_eq!(score(Method::POST, &server, "localhost", origin).send().await.unwrap().status(), 403, "{origin}");
    }
}
