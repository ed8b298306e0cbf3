//! Strangers who take all the room that they can get, and the house that bowls on.

use boliche_proto::{
    lane::v1::*,
    scoring::v1::BatchScoreFramesRequest,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use bytes::{Buf, Bytes};
use futures_util::{
    FutureExt, StreamExt,
    future::{join_all, try_join_all},
    stream::FuturesUnordered,
};
use serde_json::json;
use tokio::{
    io::AsyncWriteExt,
    net::{TcpSocket, TcpStream},
    time::timeout,
};
use tonic::Code;
use tonic_health::pb::health_check_response::ServingStatus;

use super::{LANES, SCORE_FRAMES, a_game};
use crate::support::{
    Http2, Server, WAIT_LIMIT, ball, eventually, framed, health, http, next, players, refused, until, with_token,
};

const TOKEN: &str = "a-token-for-the-staff";
const GRPC: &[(&str, &str)] = &[("content-type", "application/grpc"), ("grpc-timeout", "60S")];
const JSON: &[(&str, &str)] = &[("content-type", "application/json")];

/// A venue with a party on lane 1.
struct House {
    server: Server,
    guest_key: String,
}

impl House {
    async fn open() -> Self {
        let server = Server::start(&["--staff-token", TOKEN]);
        let opening = OpenSessionRequest { lane: 1, players: players(&["Ana", "Bia"]), ..Default::default() };
        let session = server.lanes().open_session(with_token(TOKEN, opening)).await.unwrap().into_inner().session;
        let subject = GetGuestKeyRequest { subject: Some(Subject::SessionId(session.unwrap().id)) };
        let guest_key = server.venue().get_guest_key(with_token(TOKEN, subject)).await.unwrap().into_inner().guest_key;
        Self { server, guest_key }
    }

    /// Staff, a guest, health, and a new screen that has no token.
    async fn serves_everyone(&self) {
        let Self { server, guest_key } = self;
        for key in [TOKEN, guest_key] {
            let roll = RecordRollRequest { lane: 1, ball: Some(ball(1)), ..Default::default() };
            server.lanes().record_roll(with_token(key, roll)).await.unwrap();
            assert!(self.chunked_ball(key).await.starts_with("HTTP/1.1 200"));
        }
        assert_eq!(health(server).await, ServingStatus::Serving);
        for page in ["", "lanes/1"] {
            assert_eq!(http().get(format!("{}/{page}", server.url)).send().await.unwrap().status(), 200);
        }
        let mut screen = server.lanes().watch_lane(WatchLaneRequest { lane: 1 }).await.unwrap().into_inner();
        assert!(next(&mut screen).await.session.is_some());
        let mut wake_ups = http().get(format!("{}/live?follow=lane:1", server.url)).send().await.unwrap();
        assert_eq!(wake_ups.chunk().await.unwrap().unwrap(), "data: lane:1\n\n");
    }

    async fn chunked_ball(&self, key: &str) -> String {
        let (body, mut reply) = (json!({"lane": 1, "ball": {"pins": 1}}).to_string(), String::new());
        let request = format!(
            "POST /{LANES}/RecordRoll HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {key}\r\nconnection: close\r\n\
             content-type: application/json\r\ntransfer-encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n",
            body.len()
        );
        let mut tcp = TcpStream::connect(&self.server.address).await.unwrap();
        tcp.write_all(request.as_bytes()).await.unwrap();
        tokio::io::AsyncReadExt::read_to_string(&mut tcp, &mut reply).await.unwrap();
        reply
    }
}

#[tokio::test]
async fn calls_whose_replies_are_never_read_stop_nobody() {
    // With room for one byte of each, some small replies wait in the connection's buffer.
    for (window, held) in [(0, 2_048), (1, 2_048 + 256)] {
        let (house, mut connections) = (House::open().await, Vec::new());
        for _ in 0..2 {
            let (client, mut calls) = (Http2::connect(&house.server, window).await, Vec::new());
            for _ in 0..2_400 {
                calls.push(client.post(SCORE_FRAMES, GRPC, framed(&a_game())).await);
            }
            connections.push(join_all(calls).await);
        }
        let accepted = connections[0].iter().flatten().filter(|reply| !reply.headers().contains_key("grpc-status"));
        assert!((2_048..=held).contains(&accepted.count()));
        house.serves_everyone().await;
    }
}

#[tokio::test]
async fn uploads_that_never_come_stop_nobody() {
    let house = House::open().await;
    let (mut stalled, mut ended) = (Vec::new(), FuturesUnordered::new());
    for headers in [GRPC, JSON] {
        let client = Http2::connect(&house.server, 1 << 16).await;
        for _ in 0..2_000 {
            let (response, body) = client.begin(SCORE_FRAMES, headers).await;
            ended.push(response);
            stalled.push(body);
        }
    }
    let first = timeout(WAIT_LIMIT, ended.next()).await.unwrap().unwrap().unwrap();
    let status = tonic::Status::from_header_map(first.headers()).unwrap();
    assert_eq!(refused::<()>(Err(status)), (Code::Unavailable, "OVERLOADED".into()));
    house.serves_everyone().await;
}

#[tokio::test]
async fn large_uploads_that_stall_stop_nobody_and_give_way_to_others() {
    let house = House::open().await;
    let (mut stalled, mut ended, nearly_all) =
        (Vec::new(), FuturesUnordered::new(), Bytes::from(vec![b' '; 4_000_000]));
    for _ in 0..24 {
        let (response, mut body) = Http2::connect(&house.server, 1 << 16).await.begin(SCORE_FRAMES, JSON).await;
        body.send_data(nearly_all.clone(), false).unwrap();
        ended.push(response);
        stalled.push(body);
    }
    assert_eq!(timeout(WAIT_LIMIT, ended.next()).await.unwrap().unwrap().unwrap().status(), 503);
    house.serves_everyone().await;

    let upload = || http().post(format!("{}/{SCORE_FRAMES}", house.server.url)).header(JSON[0].0, JSON[0].1);
    assert_eq!(upload().bearer_auth(TOKEN).body(nearly_all.clone()).send().await.unwrap().status(), 200);
    until("a stranger's whole upload passes, though the others still trickle", async || {
        stalled.iter_mut().for_each(|body| drop(body.send_data(Bytes::from_static(b" "), false)));
        upload().body(nearly_all.clone()).send().await.is_ok_and(|reply| reply.status() == 200)
    })
    .await;
}

#[tokio::test]
async fn idle_watches_give_way_to_a_new_screen_and_an_old_one_keeps_its_place() {
    let house = House::open().await;
    let watch =
        |mut client: crate::support::Lanes, lane| async move { client.watch_lane(WatchLaneRequest { lane }).await };
    let mut old_screen = watch(house.server.lanes(), 1).await.unwrap().into_inner();
    let (mut idle, clients) = (Vec::new(), [house.server.lanes(), house.server.lanes()]);
    for (client, hundreds) in clients.iter().zip([100, 20]) {
        for _ in 0..hundreds {
            idle.extend(try_join_all((0..100).map(|_| watch(client.clone(), 2))).await.unwrap());
        }
        if hundreds == 100 {
            assert_eq!(refused(watch(client.clone(), 2).await), (Code::Unavailable, "OVERLOADED".into()));
        }
    }
    house.serves_everyone().await;

    // The first hundred were opened at once, and one or two of them have had to go.
    let ends = idle.iter_mut().take(100).map(|watch| watch.get_mut().skip(1).into_future().map(|(end, _)| end));
    let end = timeout(WAIT_LIMIT, ends.collect::<FuturesUnordered<_>>().next()).await.unwrap().flatten().unwrap();
    assert_eq!(refused(end), (Code::Unavailable, "OVERLOADED".into()));
    while next(&mut old_screen).await.session.unwrap().revision < 5 {}
}

#[tokio::test]
async fn a_reply_that_is_not_read_is_ended_but_a_watch_is_not() {
    let server = Server::start(&[]);
    let client = Http2::connect(&server, 1).await;
    let watch = client.post(&format!("{LANES}/WatchLane"), GRPC, framed(&WatchLaneRequest { lane: 1 })).await;
    let mut watch = watch.await.unwrap().into_body();

    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    let mut http1 = socket.connect(server.address.parse().unwrap()).await.unwrap();
    let (path, games) = (SCORE_FRAMES.replace("/S", "/BatchS"), vec![json!({"notation": "X X X X"}); 1_000]);
    let body = json!({"games": games}).to_string();
    let head = format!("POST /{path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length");
    http1.write_all(format!("{head}: {}\r\n\r\n{body}", body.len()).as_bytes()).await.unwrap();

    // All of the reply can be sent but its last byte, which comes just after a whole piece.
    let batch = BatchScoreFramesRequest { games: vec![a_game()], totals_only: false };
    let size = async |batch| framed(server.scoring().batch_score_frames(batch).await.unwrap().get_ref()).len();
    let games = vec![a_game(); (16 << 10) / (size(batch).await - 5) + 1];
    let batch = BatchScoreFramesRequest { games, totals_only: false };
    let window = u32::try_from(size(batch.clone()).await - 1).unwrap();
    let reply = Http2::connect(&server, window).await.post(&path, GRPC, framed(&batch)).await;
    let mut reply = reply.await.unwrap().into_body();
    let end = timeout(WAIT_LIMIT, async {
        while reply.data().await.unwrap()?.has_remaining() {}
        Ok::<_, h2::Error>(())
    });
    assert_eq!(end.await.unwrap().unwrap_err().reason(), Some(h2::Reason::CANCEL));
    // Writing to a socket that the server has closed draws a reset, and reads none of the reply.
    eventually("the connection is closed", async || http1.write_all(b"\r\n").await.err()).await;

    let mut received = 0;
    while received < 5 {
        received += watch.data().await.unwrap().unwrap().len();
        watch.flow_control().release_capacity(1).unwrap();
    }
}
