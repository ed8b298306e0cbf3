//! Staff sign in, and a guest plays by the link that they are shown.

use boliche_proto::{boardgame::v1 as board, lane::v1::*};

use super::driver::{Browser, LAN_HOST};
use crate::support::{KeyFile, Server, players, with_token};

const TOKEN: &str = "the-staff-token-of-this-test";
const NEEDS_KEY: &str = "To play, scan the QR code at the front desk. Sign in";

async fn guest_link(desk: &Browser) -> String {
    desk.count("#guest-link", 1).await;
    desk.run("return document.getElementById('guest-link').href").await.as_str().unwrap().to_owned()
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_guest_bowls_on_their_own_lane_until_it_closes() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let site = server.url.replace("127.0.0.1", LAN_HOST);
    let other = OpenSessionRequest { lane: 9, players: players(&["Zoe"]), ..Default::default() };
    server.lanes().open_session(with_token(TOKEN, other)).await.unwrap();

    let desk = Browser::start(&[]).await;
    desk.driver.goto(&site).await.unwrap();
    desk.see("#lane-9 .name, .lane button", "Zoe").await;
    desk.tap("[href='/sign-in']").await;
    desk.fill("[name=token]", "a guess\n").await;
    desk.see("main .notice", "That is not a key that can sign in, nor the staff token.").await;
    desk.fill("[name=token]", &format!("{TOKEN}\n")).await;
    desk.tap("#lane-1 .open").await;
    desk.fill("[name='players.1.name']", "Ana\n\n").await;
    let link = guest_link(&desk).await;
    assert!(link.starts_with(&site) && link.contains("#key="), "{link}");

    let phone = Browser::start(&[]).await;
    phone.driver.goto(link).await.unwrap();
    assert_eq!(phone.run("return [location.hash, isSecureContext]").await, serde_json::json!(["", false]));
    phone.driver.refresh().await.unwrap();
    phone.tap("#counts button[value='7']").await;
    phone.see(".mark, .needs-key", "7").await;

    desk.tap("#move summary").await;
    desk.tap("#free-2 input").await;
    desk.tap("#move-to button").await;
    phone.see("h1", "Lane 2").await;
    phone.tap("#counts .clear").await;
    phone.see(".mark", "7 /").await;
    phone.assert_no_errors().await;

    phone.driver.goto(format!("{site}/lanes/9/keypad")).await.unwrap();
    phone.see(".needs-key", NEEDS_KEY).await;
    phone.tap("#counts .clear").await;
    phone.see(".mark, #notice", "Scan the QR code at the front desk, or sign in.").await;

    phone.driver.back().await.unwrap();
    desk.tap("#lane-2 [data-panel]").await;
    desk.tap("#close").await;
    desk.tap("#close-lane button").await;
    desk.tap("#closed .primary").await;
    phone.see("h1", "Thanks for playing!").await;
    phone.driver.refresh().await.unwrap();
    phone.tap("#kept-sheet").await;
    phone.see("h1, .mark", "Score sheet · Lane 2 7 /").await;
    desk.tap("[action='/sign-out'] button").await;
    desk.count("[href='/sign-in']", 1).await;
    desk.assert_only_requests_failed().await;
    phone.assert_only_requests_failed().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_guest_rolls_at_their_table() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let players = ["Ana", "Bob"].map(|name| board::NewPlayer { name: name.into() }).into();
    let request = with_token(TOKEN, board::CreateTableRequest { players, ..Default::default() });
    let path =
        format!("/tables/{}", server.board().create_table(request).await.unwrap().into_inner().table.unwrap().id);

    let desk = Browser::at(&server, "/tables").await;
    desk.fill("[name=token]", &format!("{TOKEN}\n")).await;
    desk.tap("tbody a").await;
    desk.tap("[data-panel^=invite]").await;

    let phone = Browser::at(&server, &path).await;
    phone.see(".needs-key", NEEDS_KEY).await;
    phone.driver.goto(guest_link(&desk).await).await.unwrap();
    phone.see(".needs-key", "").await;
    phone.tap("#roll .primary").await;
    desk.see("#seats [aria-current] .name", "Bob").await;
    phone.assert_no_errors().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_tablet_is_paired_once_and_serves_party_after_party_until_it_is_revoked() {
    let keys = KeyFile::new();
    let server = Server::prepare(&["--staff-token", TOKEN, "--keys", &keys.path]);
    let site = server.url.replace("127.0.0.1", LAN_HOST);
    let added = keys.run(&format!("add tablet-7 --role tablet --lanes 7 --pair {site}"));
    let server = server.started();
    let tablet = Browser::start(&[]).await;
    tablet.driver.goto(added.stderr.split_whitespace().last().unwrap()).await.unwrap();
    tablet.count("[data-watch='lane 7']", 1).await;

    let open = async |name| {
        let request = OpenSessionRequest { lane: 7, players: players(&[name]), ..Default::default() };
        let id =
            server.lanes().open_session(with_token(TOKEN, request)).await.unwrap().into_inner().session.unwrap().id;
        tablet.see("#turn .name", name).await;
        id
    };
    let session_id = open("Ana").await;
    tablet.tap("#counts button[value='7']").await;
    tablet.see(".mark, .needs-key", "7").await;
    let close = CloseSessionRequest { session_id, ..Default::default() };
    server.lanes().close_session(with_token(TOKEN, close)).await.unwrap();

    open("Bia").await;
    tablet.tap("[data-panel^='guest-link']").await;
    let phone = Browser::start(&[]).await;
    phone.driver.goto(guest_link(&tablet).await).await.unwrap();
    phone.tap("#counts button[value='4']").await;
    tablet.see(".mark", "4").await;
    tablet.assert_no_errors().await;

    tablet.tap("#dismiss button").await;
    assert_eq!(keys.run("revoke tablet-7").code, Some(0));
    tablet.see(".needs-key", NEEDS_KEY).await;
}
