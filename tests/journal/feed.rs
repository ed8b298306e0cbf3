//! What the feed tells other programs.

use boliche_proto::{lane::v1::*, scoring::v1::Discipline};
use futures_util::future::join_all;
use tonic::Code;

use crate::support::{Contents, Party, Server, ball, blamed, lines_in_feed, next, players, read_feed, refused};

on_both_databases!(
    the_feed_tells_each_change_to_a_finished_line_once,
    a_watcher_and_a_late_reader_get_the_same_events,
    a_cursor_that_was_never_given_is_out_of_range,
);

fn brief(event: &Event) -> String {
    let line = event.line.as_ref().map(|line| format!(" {} {} {}", event.game, line.name, line.total));
    format!("{} {:?}{}", event.revision, event.kind(), line.unwrap_or_default())
}

async fn the_feed_tells_each_change_to_a_finished_line_once(server: Server) {
    let demo =
        OpenSessionRequest { lane: 2, players: players(&["D"]), rolls: vec![10; 12], demo: true, ..Default::default() };
    Party::open_with(server.lanes(), demo).await.unwrap().close_session(Default::default()).await.unwrap();
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    let update = || UpdatePlayerRequest { player_id: "p1".into(), ..Default::default() };
    let correct = |game, balls: &[i32]| {
        let balls = balls.iter().copied().map(ball).collect();
        CorrectFrameRequest { player_id: "p1".into(), game, frame: 10, balls, ..Default::default() }
    };
    party.undo_roll(Default::default()).await.unwrap();
    party.bowl(&[9]).await;
    party.update_player(UpdatePlayerRequest { handicap: Some(10), ..update() }).await.unwrap();
    party.correct_frame(correct(1, &[10, 10])).await.unwrap();
    party.undo_roll(Default::default()).await.unwrap();
    // None of these changes a finished line.
    party.correct_frame(correct(1, &[10, 10, 9])).await.unwrap();
    party.update_player(UpdatePlayerRequest { name: Some("Ana".into()), away: Some(true), ..update() }).await.unwrap();
    party.move_session(MoveSessionRequest { lane: 3, ..Default::default() }).await.unwrap();
    party.start_next_game(Default::default()).await.unwrap();
    party.update_player(UpdatePlayerRequest { handicap: Some(0), away: Some(false), ..update() }).await.unwrap();
    party.bowl(&[10; 12]).await;
    party.correct_frame(correct(1, &[0, 0])).await.unwrap();
    party.update_player(UpdatePlayerRequest { name: Some("Bia".into()), ..update() }).await.unwrap();
    party.close_session(Default::default()).await.unwrap();

    let (events, _) = read_feed(&server, "").await;
    let expected = [
        "1 SessionOpened",
        "1 LineFinished 1 Ana 300",
        "2 LineWithdrawn 1  0",
        "3 LineFinished 1 Ana 299",
        "4 LineFinished 1 Ana 309",
        "5 LineWithdrawn 1  0",
        "6 LineFinished 1 Ana 309",
        "23 LineFinished 2 Ana 300",
        "24 LineFinished 1 Ana 250",
        "25 LineFinished 1 Bia 250",
        "25 LineFinished 2 Bia 300",
        "26 SessionClosed",
    ];
    assert_eq!(events.iter().map(brief).collect::<Vec<_>>(), expected);
    assert_eq!(lines_in_feed(&events), Contents::of(&server).await.finished_lines());
    let (first, last) = (&events[0], &events[11]);
    assert_eq!((first.time, first.lane, first.discipline()), (party.session.open_time, 1, Discipline::TenPin));
    assert_eq!((last.time, last.lane, &last.session_id), (party.session.close_time, 3, &party.id()));
    assert_eq!(events[9].finish_time, events[3].time);
}

async fn a_watcher_and_a_late_reader_get_the_same_events(mut server: Server) {
    let mut pages = server.feed().watch_events(WatchEventsRequest::default()).await.unwrap().into_inner();
    assert_eq!(next(&mut pages).await, WatchEventsResponse::default());
    let bowl = async |lane| {
        for _ in 0..5 {
            Party::open(server.lanes(), lane, &["A"], &[10; 12]).await.close_session(Default::default()).await.unwrap();
        }
    };
    join_all((1..=8).map(bowl)).await;
    let (mut watched, mut cursor) = (Vec::new(), String::new());
    while watched.len() < 8 * 5 * 3 {
        let page = next(&mut pages).await;
        watched.extend(page.events);
        cursor = page.cursor;
    }
    server.restart();
    assert_eq!(read_feed(&server, "").await, (watched, cursor.clone()));

    let party = Party::open(server.lanes(), 1, &["B"], &[]).await;
    let mut pages = server.feed().watch_events(WatchEventsRequest { after: cursor }).await.unwrap().into_inner();
    assert!(next(&mut pages).await.events.into_iter().map(|event| event.session_id).eq([party.id()]));
}

async fn a_cursor_that_was_never_given_is_out_of_range(server: Server) {
    let other = Server::start(&[]);
    for venue in [&server, &other] {
        Party::open(venue.lanes(), 1, &["Ana"], &[]).await;
    }
    let (own, foreign) = (read_feed(&server, "").await.1, read_feed(&other, "").await.1);
    for after in [foreign, format!("9{own}"), "' OR 1=1".into()] {
        let listed = server.feed().list_events(ListEventsRequest { after: after.clone(), page_size: 0 }).await;
        assert_eq!(refused(listed), (Code::OutOfRange, "UNKNOWN_CURSOR".into()));
        assert_eq!(refused(server.feed().watch_events(WatchEventsRequest { after }).await).0, Code::OutOfRange);
    }
    assert_eq!(blamed(server.feed().list_events(ListEventsRequest { after: own, page_size: -1 }).await), "page_size");
}
