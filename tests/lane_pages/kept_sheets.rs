//! The read-only link: who gets it, and all that it does and does not open.

use boliche_proto::{
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use tonic::Code;

use super::{TOKEN, between, get, page, page_for, party_of};
use crate::support::{Server, ball, refused, with_token};

struct Kept {
    server: Server,
    id: String,
    guest_key: String,
    /// The link's `key`.
    signature: String,
}

async fn open(server: &Server, lane: i32) -> String {
    let request = OpenSessionRequest { lane, ..party_of(&["Zed"], &[10; 12]) };
    let id = server.lanes().open_session(with_token(TOKEN, request)).await.unwrap().into_inner().session.unwrap().id;
    let next = StartNextGameRequest { session_id: id.clone(), ..Default::default() };
    server.lanes().start_next_game(with_token(TOKEN, next)).await.unwrap();
    id
}

async fn close(server: &Server, id: &str) {
    let request = CloseSessionRequest { session_id: id.into(), ..Default::default() };
    server.lanes().close_session(with_token(TOKEN, request)).await.unwrap();
}

/// An open session whose guest has taken the link from the keypad.
async fn kept() -> Kept {
    let server = Server::start(&["--staff-token", TOKEN]);
    let id = open(&server, 1).await;
    let request = with_token(TOKEN, GetGuestKeyRequest { subject: Some(Subject::SessionId(id.clone())) });
    let guest_key = server.venue().get_guest_key(request).await.unwrap().into_inner().guest_key;
    let keypad = page_for(&server, &format!("/sessions/{id}/keypad"), &guest_key).await;
    let signature = between(&keypad, &format!("/sessions/{id}?key="), "\"")[0].to_owned();
    Kept { server, id, guest_key, signature }
}

#[tokio::test]
async fn only_staff_and_the_partys_guests_get_the_link_and_guests_only_while_it_is_open() {
    let Kept { server, id, guest_key, signature } = kept().await;
    let (share, slip) = (format!("/panels/share/{id}"), format!("/sessions/{id}/slip"));
    let printed = page(&server, &slip).await;
    assert!(printed.contains(&format!("{}/sessions/{id}/keypad#key={guest_key}\"", server.url)));
    assert!(printed.contains(&format!("{}/sessions/{id}?key={signature}\"", server.url)));
    assert_eq!(get(&server, &slip, &guest_key).await.0, 403);

    let other = open(&server, 2).await;
    assert!(!page_for(&server, &format!("/sessions/{other}/keypad"), &guest_key).await.contains("?key="));
    let paths = [format!("/sessions/{id}/keypad"), format!("/sessions/{id}"), "/lanes/1/keypad".into(), share.clone()];
    for path in &paths {
        assert!(!get(&server, path, "nobody").await.1.contains(&signature), "{path}");
    }
    close(&server, &id).await;
    for path in &paths {
        assert!(!get(&server, path, &guest_key).await.1.contains(&signature), "{path}");
    }
    assert!(page(&server, &share).await.contains(&signature));
    assert_eq!(get(&server, &slip, TOKEN).await.0, 410);
}

#[tokio::test]
async fn the_link_opens_its_own_sheet_and_csv_after_closing_and_no_other_page() {
    let Kept { server, id, guest_key, signature } = kept().await;
    let other = open(&server, 2).await;
    close(&server, &id).await;
    close(&server, &other).await;

    let sheet = page_for(&server, &format!("/sessions/{id}?key={signature}&lang=pt"), "nobody").await;
    assert_eq!(between(&sheet, "class=\"total\">", "<"), ["300", "–"]);
    assert!(!sheet.contains("data-panel") && !sheet.contains("/history"));
    let csv = between(&sheet, "id=\"csv\" class=\"button\" href=\"", "\"")[0];
    assert!(page_for(&server, csv, "nobody").await.contains("\"Zed\";"));

    let guests = guest_key.split_once('.').unwrap().1;
    for path in [
        format!("/sessions/{id}"),
        format!("/sessions/{id}?key="),
        format!("/sessions/{id}?key=%0A"),
        format!("/sessions/{id}?key={guests}"),
        format!("/sessions/{id}?key={TOKEN}"),
        format!("/sessions/{other}?key={signature}"),
        format!("/sessions/{other}/scores.csv?key={signature}"),
    ] {
        assert_eq!(get(&server, &path, "nobody").await.0, 403, "{path}");
    }
    for path in [format!("/sessions/{id}/history"), format!("/panels/resume/{id}"), "/sessions.csv".into()] {
        assert_eq!(get(&server, &format!("{path}?key={signature}"), &format!("{id}.{signature}")).await.0, 403);
    }
}

#[tokio::test]
async fn by_the_api_its_key_reads_one_session_and_changes_nothing() {
    let Kept { server, id, guest_key, signature } = kept().await;
    let (key, other, mut lanes) = (format!("{id}.{signature}"), open(&server, 2).await, server.lanes());
    let denied = (Code::PermissionDenied, "STAFF_ONLY".to_owned());
    let roll = RecordRollRequest { session_id: id.clone(), ball: Some(ball(1)), ..Default::default() };
    assert_eq!(refused(lanes.record_roll(with_token(&key, roll)).await), denied);

    close(&server, &id).await;
    close(&server, &other).await;
    let read = |key: &str, id: &str| with_token(key, GetSessionRequest { session_id: id.into() });
    assert_eq!(lanes.get_session(read(&key, &id)).await.unwrap().into_inner().session.unwrap().id, id);
    let game = lanes.get_game(with_token(&key, GetGameRequest { session_id: id.clone(), game: 1 })).await;
    assert_eq!(game.unwrap().into_inner().game.unwrap().lines[0].total, 300);

    assert_eq!(refused(lanes.get_session(read(&guest_key, &id)).await), denied);
    assert_eq!(refused(lanes.get_session(read(&key, &other)).await), denied);
    let changes = ListChangesRequest { session_id: id.clone(), ..Default::default() };
    assert_eq!(refused(lanes.list_changes(with_token(&key, changes)).await), denied);
    let resume = ResumeSessionRequest { session_id: id.clone(), lane: 1, ..Default::default() };
    assert_eq!(refused(server.control().resume_session(with_token(&key, resume)).await), denied);
    assert_eq!(refused(server.control().get_usage(with_token(&key, GetUsageRequest { session_id: id })).await), denied);
}
