//! `VenueService`, and the demo.

use boliche_proto::desk::v1::{Board, GetBoardRequest, desk_service_client::DeskServiceClient};
use boliche_proto::{boardgame::v1 as board, venue::v1::*};
use tonic::{Code, Streaming};

use super::LANES;
use crate::support::{Apart, Contents, Party, Server, eventually, http, next, refused};

async fn venue(server: &Server, lanes: &[i32]) -> Result<Venue, tonic::Status> {
    Ok(server
        .venue()
        .get_venue(GetVenueRequest { lanes: lanes.into(), ..Default::default() })
        .await?
        .into_inner()
        .venue
        .unwrap())
}

async fn until(states: &mut Streaming<WatchVenueResponse>, holds: impl Fn(&Venue) -> bool) -> Venue {
    loop {
        let venue = next(states).await.venue.unwrap();
        if holds(&venue) {
            return venue;
        }
    }
}

#[tokio::test]
async fn the_venue_shows_lanes_tables_and_the_days_best() {
    let server = Server::start(&["--lanes", "3"]);
    let party = Party::open(server.lanes(), 2, &["Bob", "Ana"], &[1, 9, 4, 6, 3, 4]).await;
    Party::open(server.lanes(), 3, &["Cleo"], &[10; 12]).await.close_session(Default::default()).await.unwrap();
    let players = ["A", "B"].map(|name| board::NewPlayer { name: name.into() }).into();
    server.board().create_table(board::CreateTableRequest { players, ..Default::default() }).await.unwrap();

    let Venue { lanes, tables, unavailable, best_games, .. } = venue(&server, &[]).await.unwrap();
    let glance: Vec<_> = lanes.iter().map(|lane| (lane.number, lane.frame, lane.players.len())).collect();
    assert_eq!(glance, [(1, 0, 0), (2, 2, 2), (3, 0, 0)]);
    assert_eq!((lanes[1].players[0].total, &lanes[1].up_player_id), (20, &party.player_id(1)));
    assert_eq!(
        (tables.len(), unavailable.len(), best_games[0].name.as_str(), best_games[0].scratch),
        (1, 0, "Cleo", 300)
    );
    assert_eq!(venue(&server, &[3, 2, 3]).await.unwrap().lanes, lanes[1..]);
    assert_eq!(refused(venue(&server, &[4]).await), (Code::NotFound, "LANE_NOT_FOUND".into()));
}

#[tokio::test]
async fn a_party_beyond_a_lowered_number_of_lanes_still_shows() {
    let mut server = Server::start(&[]);
    Party::open(server.lanes(), 9, &["Ana"], &[]).await;
    server = server.env("BOLICHE_LANES", "2").started();
    assert!(venue(&server, &[]).await.unwrap().lanes.iter().map(|lane| lane.number).eq([1, 2, 9]));
}

#[tokio::test]
async fn the_watch_names_a_missing_service_and_recovers_by_itself() {
    let mut parts = Apart::start();
    let mut states = parts
        .gateway
        .venue()
        .watch_venue(WatchVenueRequest { lanes: vec![1], ..Default::default() })
        .await
        .unwrap()
        .into_inner();
    let mut party = Party::open(parts.gateway.lanes(), 1, &["Ana"], &[10; 11]).await;
    until(&mut states, |venue| venue.unavailable.is_empty() && venue.lanes[0].revision == 1).await;

    parts.lanes.kill();
    assert_eq!(until(&mut states, |venue| venue.lanes.is_empty()).await.unavailable, [LANES]);
    parts.board.kill();
    parts.lanes.restart();
    party.bowl(&[10]).await;
    until(&mut states, |venue| {
        venue.best_games.len() == 1 && venue.unavailable == ["boliche.boardgame.v1.BoardGameService"]
    })
    .await;
    parts.scoring.kill();
    let last = until(&mut states, |venue| venue.unavailable.len() == 2).await;
    assert_eq!(venue(&parts.gateway, &[1]).await.unwrap(), last);
}

#[tokio::test]
async fn the_watch_gathers_changes_into_ten_states_a_second() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["A"; 6], &[]).await;
    let began = std::time::Instant::now();
    let mut states = server.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    let read = async {
        let mut count = 1;
        while next(&mut states).await.venue.unwrap().lanes[0].revision < 101 {
            count += 1;
        }
        count
    };
    let (count, ()) = tokio::join!(read, party.bowl(&[1; 100]));
    // A slow machine only makes this easier to meet.
    assert!(count <= 1 + began.elapsed().as_millis() / 100, "{count} states in {:?}", began.elapsed());
}

#[tokio::test]
async fn the_demo_plays_on_some_lanes_and_leaves_no_trace() {
    let mut demo = Server::start(&["--demo", "--lanes", "6"]);
    let mut states = demo.venue().watch_venue(WatchVenueRequest::default()).await.unwrap().into_inner();
    let lively = until(&mut states, |venue| {
        venue.lanes[1].revision > 1 && venue.lanes[2..5].iter().all(|lane| lane.demo) && !venue.tables.is_empty()
    })
    .await;
    assert_eq!(lively.lanes.iter().filter(|lane| lane.session_id.is_empty()).count(), 2);
    assert!(lively.lanes[1].end_time.is_some() && lively.lanes[4].games_bought > 0);
    let board = async |server: &Server| {
        DeskServiceClient::new(server.channel())
            .get_board(GetBoardRequest {})
            .await
            .unwrap()
            .into_inner()
            .board
            .unwrap()
    };
    let booked = |board: &Board| board.reservations.len() == 3 && board.waiting.len() == 2;
    let booked = eventually("there are bookings", async || Some(board(&demo).await).filter(booked)).await;
    assert!(booked.reservations.iter().all(|booked| booked.demo) && booked.waiting.iter().all(|party| party.demo));
    let desk = http().get(&demo.url).send().await.unwrap().text().await.unwrap();
    assert!(desk.contains("Three things to try") && desk.contains("Simulated games do not count."), "{desk}");
    Party::open(demo.lanes(), 1, &["Visitor"], &[]).await;
    let records = Contents::of(&demo).await;
    assert_eq!((records.sessions.len(), records.tables.len()), (1, 0));

    demo.kill();
    let real = Server::start(&["--data", demo.data().to_str().unwrap()]);
    eventually("only the visitor is left", async || {
        let venue = venue(&real, &[]).await.unwrap();
        let taken = venue.lanes.iter().filter(|lane| !lane.session_id.is_empty()).map(|lane| lane.number);
        let Board { reservations, waiting, owing, .. } = board(&real).await;
        let unbooked = reservations.is_empty() && waiting.is_empty() && owing.is_empty();
        (taken.eq([1]) && venue.tables.is_empty() && unbooked).then_some(())
    })
    .await;
}
