//! How often a closed session is folded, counted by the calls that this makes to scoring.

use boliche_proto::lane::v1::*;
use tonic::Code;

use crate::support::{Apart, Party, Server, http, refused};

async fn scorings(scoring: &Server) -> u32 {
    let page = http().get(format!("{}/metrics", scoring.url)).send().await.unwrap().text().await.unwrap();
    let line = page.lines().find(|line| line.starts_with("boliche_calls_total") && line.contains("BatchScoreFrames"));
    line.unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_closed_session_is_folded_once_for_a_sheet_and_never_for_a_stranger() {
    let Apart { scoring, lanes, gateway, board: _board } = Apart::start();
    let mut party = Party::open(lanes.lanes(), 1, &["Ana"], &[10; 12]).await;
    for _ in 0..4 {
        party.start_next_game(Default::default()).await.unwrap();
        party.bowl(&[10; 12]).await;
    }
    party.close_session(Default::default()).await.unwrap();
    let before = scorings(&scoring).await;

    let guarded = Server::start(&["gateway", "--lane-session", &lanes.url, "--staff-token", "sixteen-characters"]);
    let session_id = party.id();
    let read = guarded.lanes().get_game(GetGameRequest { session_id: session_id.clone(), game: 1 }).await;
    let watch = guarded.lanes().watch_session(WatchSessionRequest { session_id }).await;
    assert_eq!((refused(read).0, refused(watch).0), (Code::Unauthenticated, Code::Unauthenticated));
    assert_eq!(refused(party.undo_roll(Default::default()).await).1, "SESSION_CLOSED");
    assert_eq!(scorings(&scoring).await, before);

    for page in ["", "/scores.csv", "/history"] {
        let reply = http().get(format!("{}/sessions/{}{page}", gateway.url, party.id())).send().await.unwrap();
        assert_eq!(reply.status(), 200);
    }
    // The other call is for the sheet's statistics.
    assert_eq!(scorings(&scoring).await, before + 2);
}
