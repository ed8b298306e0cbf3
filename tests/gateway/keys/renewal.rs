//! Keys, tokens and certificates that change under a running gateway.

use std::fs;

use boliche_proto::{
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};

use super::{TOKEN, ends_as_revoked, get, open, reads, serve, sign_in};
use crate::support::{Certificate, KeyFile, Server, ball, next, run, until, with_token};

#[tokio::test]
async fn a_revoked_key_loses_its_cookie_and_its_streams_and_no_other_does() {
    let keys = KeyFile::new();
    let server = serve(&keys);
    let (books, bia) = (keys.add("books --role reader"), keys.add("bia --role staff"));
    until("the new keys hold", async || reads(&server, &bia).await).await;
    let cookie = sign_in(&server, &bia).await;
    assert!(get(&server, "/sessions", &cookie).await.text().await.unwrap().contains(">bia</bdi>"));
    let watch = async |key| server.lanes().watch_lane(with_token(key, WatchLaneRequest { lane: 1 })).await.unwrap();
    let (own, mut shared) = (watch(&bia).await.into_inner(), watch(TOKEN).await.into_inner());
    let feed = async |key| server.feed().watch_events(with_token(key, WatchEventsRequest::default())).await.unwrap();
    let (own_feed, mut other_feed) = (feed(&bia).await.into_inner(), feed(&books).await.into_inner());
    let events = get(&server, "/boliche.desk.v1.DeskService/WatchBoard", &cookie).await;
    let live = get(&server, "/live?follow=desk", &cookie).await;

    assert_eq!(keys.run("revoke bia").code, Some(0));
    ends_as_revoked(own).await;
    ends_as_revoked(own_feed).await;
    assert!(events.text().await.unwrap().contains("TOKEN_REQUIRED"));
    live.text().await.unwrap();
    assert!(!reads(&server, &bia).await);
    assert_eq!(get(&server, "/sessions", &cookie).await.status(), 403);

    let subject = Some(Subject::SessionId(open(&server, TOKEN, 1).await));
    while next(&mut shared).await.session.is_none() {}
    while next(&mut other_feed).await.events.is_empty() {}
    assert!(!server.log().contains(&bia));

    // The reader's cookie holds, and does not stand in the way of a guest link.
    let link = server.venue().get_guest_key(with_token(TOKEN, GetGuestKeyRequest { subject })).await.unwrap();
    let cookie = sign_in(&server, &books).await;
    assert_eq!(get(&server, "/sessions", &cookie).await.status(), 200);
    let mut roll = with_token(
        &link.into_inner().guest_key,
        RecordRollRequest { lane: 1, ball: Some(ball(1)), ..Default::default() },
    );
    roll.metadata_mut().insert("cookie", cookie.parse().unwrap());
    server.lanes().record_roll(roll).await.unwrap();
}

#[tokio::test]
async fn a_bad_file_leaves_the_keys_in_force_and_says_so() {
    let keys = KeyFile::new();
    let bia = keys.add("bia --role staff");
    let server = serve(&keys);
    let look = async |said: &str| {
        server.signal("HUP");
        until("the log says so", async || server.log().contains(said)).await;
        reads(&server, &bia).await
    };
    fs::write(&keys.path, "# A slip\nbia staff").unwrap();
    assert!(look("line 2: a key is written as NAME ROLE HASH, and then any lanes; the keys stay as they were").await);
    fs::remove_file(&keys.path).unwrap();
    assert!(look("(os error 2); the keys stay as they were").await);
    fs::write(&keys.path, "").unwrap();
    assert!(!look("count=0").await);
}

#[tokio::test]
async fn guest_links_and_cookies_live_on_while_their_token_is_a_former_one() {
    const NEW: &str = "the-token-that-comes-next";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, TOKEN).unwrap();
    let server = Server::start(&["--staff-token-file", file.path().to_str().unwrap()]);
    let replace = async |text: String| {
        let readings = || server.log().matches("the token ").count();
        let before = readings();
        fs::write(&file, text).unwrap();
        server.signal("HUP");
        until("the token has been read", async || readings() > before).await;
    };
    let id = open(&server, TOKEN, 1).await;
    let guest_key = async || {
        let request = with_token(TOKEN, GetGuestKeyRequest { subject: Some(Subject::SessionId(id.clone())) });
        server.venue().get_guest_key(request).await.unwrap().into_inner().guest_key
    };
    let bowls = async |key: &str| {
        let request = RecordRollRequest { lane: 1, ball: Some(ball(1)), ..Default::default() };
        server.lanes().record_roll(with_token(key, request)).await.is_ok()
    };
    let (old_link, cookie) = (guest_key().await, sign_in(&server, TOKEN).await);
    let mut feed =
        server.feed().watch_events(with_token(TOKEN, WatchEventsRequest::default())).await.unwrap().into_inner();

    for unusable in ["", "too-short"] {
        replace(unusable.into()).await;
        assert!(reads(&server, TOKEN).await && !reads(&server, "").await);
    }
    assert_eq!(server.log().matches("the token stays as it was").count(), 2);

    replace(format!("{NEW}\r\n\r\n{TOKEN}\r\n")).await;
    let new_link = guest_key().await;
    assert!(new_link != old_link && bowls(&old_link).await && bowls(&new_link).await);
    assert_eq!(get(&server, "/sessions", &cookie).await.status(), 200);
    open(&server, NEW, 2).await;
    while next(&mut feed).await.events.iter().all(|event| event.lane != 2) {}

    replace(NEW.into()).await;
    assert!(!bowls(&old_link).await && bowls(&new_link).await && !reads(&server, TOKEN).await);
    assert_eq!(get(&server, "/sessions", &cookie).await.status(), 403);
    ends_as_revoked(feed).await;
}

#[tokio::test]
async fn a_hang_up_renews_the_certificate_and_ends_no_server() {
    let (own, next) = (Certificate::new(), Certificate::new());
    let gateway = Server::start(&["gateway", "--tls-cert", &own.cert, "--tls-key", &own.key]);
    let mut service = Server::start(&["scoring"]);
    let url = format!("https://{}", gateway.address);
    let shows = |cert: &str| run(&["health", &url, "--ca-cert", cert]).code == Some(0);

    // Only half of the pair has been replaced.
    fs::copy(&next.key, &own.key).unwrap();
    gateway.signal("HUP");
    until("the log says so", async || gateway.log().contains("the certificate stays as it was")).await;
    assert!(shows(&own.cert) && !shows(&next.cert));

    fs::copy(&next.cert, &own.cert).unwrap();
    gateway.signal("HUP");
    until("the new certificate is shown", async || shows(&next.cert)).await;

    service.signal("HUP");
    assert_eq!(run(&["health", &service.url]).code, Some(0));
    service.stop().await;
}
