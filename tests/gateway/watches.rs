//! Watchers who share a watch, and watchers who are slow.

use boliche_proto::lane::v1::*;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpSocket,
};

use super::LANES;
use crate::support::{Apart, Party, Server, http, next, until};

/// Waits until so many watches of a session reach the lane service.
async fn watches_behind(lanes: &Server, count: usize) {
    let line = format!("boliche_watchers{{server=\"lane-session\",method=\"{LANES}/WatchSession\"}} {count}\n");
    let metrics = async || http().get(format!("{}/metrics", lanes.url)).send().await.unwrap().text().await.unwrap();
    until(&line, async || metrics().await.contains(&line)).await;
}

#[tokio::test]
async fn watchers_of_one_session_share_a_watch_and_each_begins_with_the_latest_state() {
    let venue = Apart::start();
    let mut party = Party::open(venue.gateway.lanes(), 1, &["Ana"], &[]).await;
    let mut watchers = Vec::new();
    for round in 0..8 {
        party.bowl(&[1]).await;
        let watch = venue.gateway.lanes().watch_session(WatchSessionRequest { session_id: party.id() }).await;
        let mut watch = watch.unwrap().into_inner();
        assert_eq!(next(&mut watch).await.session.unwrap(), party.session);
        watchers.push((watch, party.session.revision));
        if round % 4 == 3 {
            watches_behind(&venue.lanes, 1).await;
        }
    }
    // The first to come is not the one who keeps the watch open.
    watchers.remove(0);
    party.close_session(Default::default()).await.unwrap();
    for (mut watch, mut revision) in watchers {
        while revision < party.session.revision {
            let before = std::mem::replace(&mut revision, next(&mut watch).await.session.unwrap().revision);
            assert!(revision > before);
        }
        assert!(watch.message().await.unwrap().is_none());
    }
}

#[tokio::test]
async fn a_shared_watch_ends_with_its_last_watcher() {
    let server = Server::start(&[]);
    let request = WatchSessionRequest { session_id: Party::open(server.lanes(), 1, &["Ana"], &[]).await.id() };
    for _ in 0..2 {
        let mut watchers = Vec::new();
        for _ in 0..3 {
            watchers.push(server.lanes().watch_session(request.clone()).await.unwrap());
        }
        watches_behind(&server, 1).await;
        drop(watchers);
        watches_behind(&server, 0).await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_slow_reader_of_events_gets_the_latest_state_and_no_backlog() {
    let venue = Apart::start();
    let mut party = Party::open(venue.gateway.lanes(), 1, &["A", "B", "C", "D", "E", "F"], &[4; 100]).await;
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    let mut reader = BufReader::new(socket.connect(venue.gateway.address.parse().unwrap()).await.unwrap());
    // HTTP/1.0, so that the events are not cut into chunks.
    let request = format!("GET /{LANES}/WatchLane?message=%7B%22lane%22:1%7D HTTP/1.0\r\nhost: localhost\r\n\r\n");
    reader.write_all(request.as_bytes()).await.unwrap();
    reader.fill_buf().await.unwrap();
    for games_bought in 1..=100 {
        party.set_games_bought(SetGamesBoughtRequest { games_bought, ..Default::default() }).await.unwrap();
    }

    let (mut lines, mut bytes) = (reader.lines(), 0);
    loop {
        let line = lines.next_line().await.unwrap().unwrap();
        if line.contains(r#""gamesBought":100"#) {
            break assert!(line.len() > 10_000 && bytes < 100_000, "{bytes} bytes came before {}", line.len());
        }
        bytes += line.len();
    }
}
