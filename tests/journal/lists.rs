//! The tables that are derived from the events: lists, and the best games.

use boliche_proto::lane::v1::*;

use crate::support::{Contents, Party, Server, ball, blamed, players};

on_both_databases!(
    sessions_are_listed_by_state_lane_and_time,
    a_history_comes_in_pages,
    the_best_games_follow_corrections
);

/// The first name of each session, over all pages of two.
async fn names(server: &Server, mut request: ListSessionsRequest) -> String {
    let mut names = String::new();
    loop {
        let page = server
            .lanes()
            .list_sessions(ListSessionsRequest { page_size: 2, ..request.clone() })
            .await
            .unwrap()
            .into_inner();
        assert!(page.sessions.len() <= 2);
        names.extend(page.sessions.iter().map(|session| session.player_names[0].as_str()));
        if page.next_page_token.is_empty() {
            return names;
        }
        request.page_token = page.next_page_token;
    }
}

async fn sessions_are_listed_by_state_lane_and_time(server: Server) {
    let mut times = Vec::new();
    for (name, lane, closes) in [("A", 1, true), ("B", 2, true), ("C", 1, true), ("D", 1, false), ("E", 2, false)] {
        let mut party = Party::open(server.lanes(), lane, &[name], &[]).await;
        times.push(party.session.open_time);
        if closes {
            party.close_session(Default::default()).await.unwrap();
        }
    }
    let all = ListSessionsRequest::default;
    assert_eq!(names(&server, all()).await, "EDCBA");
    assert_eq!(names(&server, ListSessionsRequest { closed: Some(true), ..all() }).await, "CBA");
    assert_eq!(names(&server, ListSessionsRequest { closed: Some(false), ..all() }).await, "ED");
    assert_eq!(names(&server, ListSessionsRequest { lane: 1, ..all() }).await, "DCA");
    assert_eq!(
        names(&server, ListSessionsRequest { opened_since: times[1], opened_before: times[4], ..all() }).await,
        "DCB"
    );
    assert_eq!(blamed(server.lanes().list_sessions(ListSessionsRequest { page_size: -1, ..all() }).await), "page_size");
    let forged = ListSessionsRequest { page_token: "1_' OR 1=1".into(), ..all() };
    assert_eq!(blamed(server.lanes().list_sessions(forged).await), "page_token");
}

async fn a_history_comes_in_pages(server: Server) {
    let mut party = Party::open(server.lanes(), 1, &["A"], &[]).await;
    party.bowl(&[1, 2, 3]).await;
    let mut request = ListChangesRequest { session_id: party.id(), page_size: 2, ..Default::default() };
    for (revisions, is_last) in [([1, 2], false), ([3, 4], true)] {
        let page = party.client.list_changes(request.clone()).await.unwrap().into_inner();
        assert!(page.changes.iter().map(|change| change.revision).eq(revisions));
        assert_eq!(page.next_page_token.is_empty(), is_last);
        request.page_token = page.next_page_token;
    }
}

async fn the_best_games_follow_corrections(server: Server) {
    let best = async || {
        let games = Contents::of(&server).await.best_games;
        games.iter().map(|game| format!("{} {}", game.name, game.scratch)).collect::<Vec<_>>()
    };
    let demo = OpenSessionRequest {
        lane: 3,
        players: players(&["Demo"]),
        rolls: vec![10; 12],
        demo: true,
        ..Default::default()
    };
    Party::open_with(server.lanes(), demo).await.unwrap();
    Party::open(server.lanes(), 2, &["Ana"], &[2; 20]).await.close_session(Default::default()).await.unwrap();
    let mut party = Party::open(server.lanes(), 1, &["Bob"], &[2; 20]).await;
    assert_eq!(best().await, ["Ana 40", "Bob 40"]);

    let strike =
        CorrectFrameRequest { player_id: party.player_id(0), frame: 1, balls: vec![ball(10)], ..Default::default() };
    party.correct_frame(strike).await.unwrap();
    assert_eq!(best().await, ["Bob 50", "Ana 40"]);
    for _ in 0..2 {
        party.undo_roll(Default::default()).await.unwrap();
    }
    assert_eq!(best().await, ["Ana 40"]);

    let since_bob = GetOverviewRequest { lanes: vec![1], best_since: party.session.open_time, ..Default::default() };
    assert_eq!(party.client.get_overview(since_bob).await.unwrap().into_inner().overview.unwrap().best_games, []);
    assert_eq!(names(&server, ListSessionsRequest::default()).await, "BobAna");
}
