//! The staff token and guest keys.

use boliche_proto::{
    boardgame::v1 as board,
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use serde_json::json;
use tonic::{Code, Request};

use super::{FEED, LANES, a_game};
use crate::support::{Apart, Server, ball, http, players, refused, with_token};

const TOKEN: &str = "a-token-for-this-test";

async fn open(server: &Server, lane: i32) -> String {
    let request = OpenSessionRequest { lane, players: players(&["Ana"]), ..Default::default() };
    server.lanes().open_session(with_token(TOKEN, request)).await.unwrap().into_inner().session.unwrap().id
}

async fn guest_key(server: &Server, subject: Subject) -> String {
    let request = with_token(TOKEN, GetGuestKeyRequest { subject: Some(subject) });
    server.venue().get_guest_key(request).await.unwrap().into_inner().guest_key
}

#[tokio::test]
async fn the_token_guards_every_protocol_and_is_never_logged() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{TOKEN}\r\n")).unwrap();
    let server =
        Server::prepare(&["--staff-token-file", file.path().to_str().unwrap()]).env("RUST_LOG", "trace").started();
    for wrong in ["", "wrong", TOKEN.trim_start_matches('a'), &format!("{TOKEN}x")] {
        let list = server.lanes().list_sessions(with_token(wrong, ListSessionsRequest::default())).await;
        assert!(list.as_ref().is_err_and(|status| status.message().contains("mistyped")), "{list:?}");
        assert_eq!(refused(list), (Code::Unauthenticated, "TOKEN_REQUIRED".into()));
        server.scoring().score_frames(with_token(wrong, a_game())).await.unwrap();
    }
    let bare = server.lanes().list_sessions(ListSessionsRequest::default()).await.unwrap_err();
    assert!(bare.message().contains("needs a valid token"), "{bare:?}");
    open(&server, 1).await;

    let list = || http().post(format!("{}/{LANES}/ListSessions", server.url));
    assert_eq!(list().json(&json!({})).bearer_auth(TOKEN).send().await.unwrap().status(), 200);
    let web = || list().header("content-type", "application/grpc-web+proto").body(vec![0; 5]);
    assert_eq!(web().send().await.unwrap().headers()["grpc-status"], "16");
    assert!(!web().bearer_auth(TOKEN).send().await.unwrap().headers().contains_key("grpc-status"));
    let metrics = || http().get(format!("{}/metrics", server.url));
    assert_eq!(metrics().send().await.unwrap().status(), 401);
    assert_eq!(metrics().bearer_auth(TOKEN).send().await.unwrap().status(), 200);
    assert!(server.log().contains("ListSessions") && !server.log().contains(TOKEN));
}

#[tokio::test]
async fn the_feed_is_for_staff_in_every_protocol() {
    let parts = Apart::prepare();
    let parts = Apart { gateway: parts.gateway.env("BOLICHE_STAFF_TOKEN", TOKEN), ..parts }.map(Server::started);
    let server = &parts.gateway;
    let id = open(server, 1).await;
    let key = guest_key(server, Subject::SessionId(id.clone())).await;
    assert_eq!(refused(server.feed().list_events(ListEventsRequest::default()).await).0, Code::Unauthenticated);
    let page = server.feed().list_events(with_token(TOKEN, ListEventsRequest::default())).await.unwrap();
    assert_eq!(page.into_inner().events[0].session_id, id);

    let list = || http().post(format!("{}/{FEED}/ListEvents", server.url)).json(&json!({}));
    let watch = || http().get(format!("{}/{FEED}/WatchEvents", server.url));
    for (credentials, status) in [("", 401), (key.as_str(), 403)] {
        for request in [list(), watch()] {
            assert_eq!(request.bearer_auth(credentials).send().await.unwrap().status(), status);
        }
    }
    for (request, content_type) in [(list(), "application/json"), (watch(), "text/event-stream")] {
        let (mut reply, mut text) = (request.bearer_auth(TOKEN).send().await.unwrap(), String::new());
        assert_eq!(reply.headers()["content-type"], content_type);
        while !(text.contains("EVENT_KIND_SESSION_OPENED") && text.contains(&id)) {
            text += str::from_utf8(&reply.chunk().await.unwrap().unwrap_or_else(|| panic!("{text}"))).unwrap();
        }
    }
}

#[tokio::test]
async fn a_guest_key_covers_play_in_one_session_until_it_closes() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let (own, other) = (open(&server, 1).await, open(&server, 2).await);
    let key = guest_key(&server, Subject::SessionId(own.clone())).await;
    let roll = async |key: &str, session_id: &str, lane| {
        let request =
            RecordRollRequest { session_id: session_id.into(), lane, ball: Some(ball(1)), ..Default::default() };
        server.lanes().record_roll(with_token(key, request)).await
    };
    let once = RecordRollRequest { lane: 1, ball: Some(ball(1)), request_id: "once".into(), ..Default::default() };
    server.lanes().record_roll(with_token(&key, once.clone())).await.unwrap();
    roll(&key, &own, 0).await.unwrap();
    roll(&key, "", 1).await.unwrap();
    assert_eq!(refused(roll(&key, &other, 0).await).0, Code::PermissionDenied);
    assert_eq!(refused(roll(&key, "", 2).await).0, Code::PermissionDenied);
    assert_eq!(refused(roll(&key.replace(&own, &other), &other, 0).await).0, Code::Unauthenticated);

    let close = CloseSessionRequest { session_id: own.clone(), ..Default::default() };
    assert_eq!(refused(server.lanes().close_session(with_token(&key, close.clone())).await).0, Code::PermissionDenied);
    server.lanes().close_session(with_token(TOKEN, close)).await.unwrap();
    open(&server, 1).await;
    assert_eq!(refused(roll(&key, &own, 0).await).0, Code::PermissionDenied);
    assert_eq!(refused(roll(&key, "", 1).await).0, Code::PermissionDenied);
    // A late retry still learns that its ball was stored.
    assert_eq!(server.lanes().record_roll(with_token(&key, once)).await.unwrap().into_inner().session.unwrap().id, own);
}

#[tokio::test]
async fn a_guest_key_covers_one_table() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let create = async || {
        let players = ["A", "B"].map(|name| board::NewPlayer { name: name.into() }).into();
        let request = with_token(TOKEN, board::CreateTableRequest { players, ..Default::default() });
        server.board().create_table(request).await.unwrap().into_inner().table.unwrap().id
    };
    let (own, other) = (create().await, create().await);
    let key = guest_key(&server, Subject::TableId(own.clone())).await;
    let roll = async |table_id| {
        server.board().roll_die(with_token(&key, board::RollDieRequest { table_id, ..Default::default() })).await
    };
    roll(own).await.unwrap();
    assert_eq!(refused(roll(other).await).0, Code::PermissionDenied);
}

#[tokio::test]
async fn a_past_session_is_for_staff_whatever_the_caller_claims() {
    let server = Server::start(&["--staff-token", TOKEN]);
    let session_id = open(&server, 1).await;
    let (get, mut lanes) = (GetSessionRequest { session_id: session_id.clone() }, server.lanes());
    lanes.get_session(get.clone()).await.unwrap();
    let mut forged = Request::new(UndoRollRequest { session_id: session_id.clone(), ..Default::default() });
    forged.metadata_mut().insert("boliche-caller", format!("guest {session_id}").parse().unwrap());
    assert_eq!(refused(lanes.undo_roll(forged).await).0, Code::Unauthenticated);

    let close = CloseSessionRequest { session_id: session_id.clone(), ..Default::default() };
    lanes.close_session(with_token(TOKEN, close)).await.unwrap();
    lanes.get_session(with_token(TOKEN, get.clone())).await.unwrap();
    assert_eq!(refused(lanes.get_session(get).await).0, Code::Unauthenticated);
    assert_eq!(
        refused(lanes.get_game(GetGameRequest { session_id: session_id.clone(), game: 1 }).await).0,
        Code::Unauthenticated
    );
    assert_eq!(refused(lanes.watch_session(WatchSessionRequest { session_id }).await).0, Code::Unauthenticated);
}
