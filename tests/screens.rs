//! What keeps screens current, without a browser: the wake-ups, what they cost, and a desk of any size.

use boliche_proto::{boardgame::v1 as board, venue::v1::*};
use futures_util::{StreamExt, stream};
use tonic::Code;

use crate::support::{
    Apart, Party, Server, http, next, refused,
    screen::{WakeUps, bytes_for_a_ball},
};

async fn get(server: &Server, path: &str) -> (u16, String) {
    let response = http().get(format!("{}{path}", server.url)).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test]
async fn an_overhead_screen_pays_only_for_its_own_lane() {
    let (own, other) = bytes_for_a_ball().await;
    assert!(own < 5_000 && other < 300, "{own} bytes for its own ball, and {other} for another's");
}

#[tokio::test]
async fn a_stream_names_each_subject_at_once_and_then_only_the_one_that_changed() {
    let server = Server::start(&[]);
    let mut ana = Party::open(server.lanes(), 1, &["Ana"], &[10; 11]).await;
    let mut bob = Party::open(server.lanes(), 2, &["Bob"], &[]).await;
    let players = ["A", "B"].map(|name| board::NewPlayer { name: name.into() }).into();
    let table = server.board().create_table(board::CreateTableRequest { players, ..Default::default() }).await;
    let table_id = table.unwrap().into_inner().table.unwrap().id;
    let subjects = ["best".into(), "lane:3".into(), format!("session:{}", bob.id()), format!("table:{table_id}")];
    let mut wake_ups = WakeUps::open(&server.url, &subjects.join(",")).await;
    let mut next = async || wake_ups.next().await.unwrap();
    let mut first = [next().await, next().await, next().await, next().await];
    first.sort();
    assert_eq!(first, subjects);

    ana.bowl(&[10]).await;
    assert_eq!(next().await, subjects[0]);
    Party::open(server.lanes(), 3, &["Cleo"], &[]).await;
    assert_eq!(next().await, subjects[1]);
    bob.bowl(&[1]).await;
    assert_eq!(next().await, subjects[2]);
    server.board().roll_die(board::RollDieRequest { table_id, ..Default::default() }).await.unwrap();
    assert_eq!(next().await, subjects[3]);
}

#[tokio::test]
async fn a_stream_takes_at_most_32_subjects_that_it_knows() {
    let server = Server::start(&[]);
    let lanes = |count| (1..=count).map(|lane| format!("lane:{lane}")).collect::<Vec<_>>().join(",");
    assert!(WakeUps::open(&server.url, &lanes(32)).await.next().await.is_some());
    for (subjects, status) in [(&*lanes(33), 400), ("", 404), ("lane:1%0A", 404), ("session:x", 404), ("bar", 404)] {
        assert_eq!(get(&server, &format!("/live?follow={subjects}")).await.0, status, "{subjects}");
    }
}

#[tokio::test]
async fn a_stream_outlives_a_service_and_ends_with_the_gateway() {
    let mut parts = Apart::start();
    let mut wake_ups = WakeUps::open(&parts.gateway.url, "lane:1").await;
    wake_ups.next().await.unwrap();
    parts.lanes.stop().await;
    for _ in 0..2 {
        assert_eq!(wake_ups.next().await.unwrap(), "lane:1");
    }
    assert!(get(&parts.gateway, "/lanes/1").await.1.contains("data-watch=\"lane 1\""));
    // A stream that was cut off at the end of the grace period would fail to be read.
    parts.gateway.stop().await;
    while wake_ups.next().await.is_some() {}
}

#[tokio::test]
async fn the_venue_comes_in_pages_only_if_asked() {
    let server = Server::start(&["--lanes", "60"]);
    let page = async |page_size, token: &str| {
        let request = GetVenueRequest { page_size, page_token: token.into(), ..Default::default() };
        let reply = server.venue().get_venue(request).await?.into_inner();
        Ok((Vec::from_iter(reply.venue.unwrap().lanes.iter().map(|lane| lane.number)), reply.next_page_token))
    };
    assert_eq!(page(0, "").await.unwrap(), (Vec::from_iter(1..=60), String::new()));
    let (first, token) = page(2, "").await.unwrap();
    let (second, token) = page(0, &token).await.unwrap();
    assert_eq!((first, second), (vec![1, 2], Vec::from_iter(3..=52)));
    assert_eq!(page(8, &token).await.unwrap(), (Vec::from_iter(53..=60), String::new()));
    assert_eq!(refused(page(-1, "").await), (Code::InvalidArgument, "INVALID_PAGE_SIZE".into()));
    assert_eq!(refused(page(1, "x").await), (Code::InvalidArgument, "INVALID_PAGE_TOKEN".into()));
}

#[tokio::test]
async fn the_desk_reads_every_page_of_lanes_and_a_watch_can_omit_the_players() {
    let server = Server::start(&["--lanes", "501"]);
    let party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    assert_eq!(get(&server, "/").await.1.matches("id=\"lane-").count(), 501);
    let request = WatchVenueRequest { omit_players: true, ..Default::default() };
    let mut states = server.venue().watch_venue(request).await.unwrap().into_inner();
    let lane = next(&mut states).await.venue.unwrap().lanes.remove(0);
    assert_eq!((lane.session_id, lane.players.len()), (party.id(), 0));
}

#[tokio::test]
#[ignore = "needs 20 seconds of a core"]
async fn a_desk_too_large_for_one_reply_shows_every_lane_and_stays_live() {
    let server = Server::start(&["--lanes", "4001"]);
    let (client, name) = (server.lanes(), "🎳".repeat(40));
    let names = [name.as_str(); 6];
    let opened = stream::iter(1..=4000).map(|lane| Party::open(client.clone(), lane, &names, &[]));
    let mut parties: Vec<_> = opened.buffered(64).collect().await;
    assert_eq!(refused(server.venue().get_venue(GetVenueRequest::default()).await).1, "REPLY_TOO_LARGE");

    let (status, desk) = get(&server, "/").await;
    assert_eq!((status, desk.matches("id=\"lane-").count(), desk.matches(&name).count()), (200, 4001, 24_000));
    assert!(get(&server, &format!("/panels/manage/{}", parties[0].id())).await.1.contains("id=\"free-4001\""));

    // A stream whose watch is refused wakes its page too, so the watch itself is checked.
    let request = WatchVenueRequest { omit_players: true, ..Default::default() };
    let mut states = server.venue().watch_venue(request).await.unwrap().into_inner();
    let mut wake_ups = WakeUps::open(&server.url, "venue").await;
    wake_ups.next().await.unwrap();
    parties[3999].bowl(&[1]).await;
    assert_eq!(wake_ups.next().await.unwrap(), "venue");
    while next(&mut states).await.venue.unwrap().lanes[3999].revision < parties[3999].session.revision {}
}
