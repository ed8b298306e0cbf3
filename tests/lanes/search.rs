//! Finding sessions by a name, and by a lane that they were on.

use boliche_proto::lane::v1::*;

use crate::support::{Data, Party, blamed};

async fn sessions_are_found(data: Data) {
    let server = data.serve();
    let mut moved = Party::open(server.lanes(), 1, &["João Pedro", "Ana"], &[]).await;
    moved.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    moved.remove_player(RemovePlayerRequest { player_id: moved.player_id(0), ..Default::default() }).await.unwrap();
    moved.close_session(Default::default()).await.unwrap();
    let mut renamed = Party::open(server.lanes(), 1, &["Anna", "100%"], &[]).await;
    let rename =
        UpdatePlayerRequest { player_id: renamed.player_id(0), name: Some("ANA-Lu".into()), ..Default::default() };
    renamed.update_player(rename).await.unwrap();

    let (moved, renamed) = (moved.id(), renamed.id());
    let by = |name: &str, ever_on_lane| ListSessionsRequest {
        player_name: name.into(),
        ever_on_lane,
        page_size: 1,
        ..Default::default()
    };
    for (mut request, expected) in [
        (by("ana", 0), vec![&renamed, &moved]),
        (by(" pedro, joao ", 0), vec![&moved]),
        (by("Anna", 0), vec![]),
        (by("%", 0), vec![]),
        (by("", 1), vec![&renamed, &moved]),
        (by("Ana", 2), vec![&moved]),
        (ListSessionsRequest { lane: 1, ..by("Ana", 1) }, vec![&renamed]),
        (ListSessionsRequest { closed: Some(false), ..by("Ana", 0) }, vec![&renamed]),
    ] {
        let mut found = Vec::new();
        loop {
            let page = server.lanes().list_sessions(request.clone()).await.unwrap().into_inner();
            assert!(page.sessions.iter().all(|session| session.game_count == 1), "{page:?}");
            found.extend(page.sessions.into_iter().map(|session| session.id));
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        assert_eq!(Vec::from_iter(&found), expected, "{request:?}");
    }
    assert_eq!(blamed(server.lanes().list_sessions(by("a b c d e f", 0)).await), "player_name");
}

#[tokio::test]
async fn on_sqlite() {
    sessions_are_found(Data::sqlite()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    sessions_are_found(Data::postgres()).await;
}

#[tokio::test]
async fn sessions_of_a_released_format_are_found_too() {
    let data = Data::sqlite().with_released("format-1").await;
    let server = data.serve();
    let list = async |request| server.lanes().list_sessions(request).await.unwrap().into_inner().sessions;
    let all = list(ListSessionsRequest::default()).await;
    assert!(!all.is_empty());
    for session in all {
        let player_name = session.player_names[0].to_uppercase();
        assert!(
            list(ListSessionsRequest { player_name, ever_on_lane: session.lane, ..Default::default() })
                .await
                .contains(&session)
        );
    }
}
