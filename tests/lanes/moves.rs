//! Blocked lanes, parking and swapping.

use boliche_proto::{lane::v1::*, venue::v1::GetVenueRequest};
use futures_util::future::join_all;
use tonic::{Code, Status};

use crate::support::{Data, Party, Server, ball, blamed, next, players, read_feed, refused, retried};

async fn on_lane(server: &Server, lane: i32) -> String {
    server.lanes().get_lane(GetLaneRequest { lane }).await.unwrap().into_inner().session.unwrap_or_default().id
}

async fn swap(server: &Server, one: &Party, other: &Party, request_id: &str) -> Result<(i32, i32), Status> {
    let request = SwapSessionsRequest {
        session_id: one.id(),
        other_session_id: other.id(),
        request_id: request_id.into(),
        ..Default::default()
    };
    let reply = server.control().swap_sessions(request).await?.into_inner();
    Ok((reply.session.unwrap().lane, reply.other_session.unwrap().lane))
}

#[tokio::test]
async fn a_blocked_lane_takes_nobody_and_says_why_even_after_a_restart() {
    let mut server = Server::start(&["--lanes", "2"]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[]).await;
    let block = |lane, request_id: &str| BlockLaneRequest { lane, note: "jam".into(), request_id: request_id.into() };
    assert_eq!(refused(server.control().block_lane(block(1, "")).await).1, "LANE_TAKEN");
    assert_eq!(
        blamed(server.control().block_lane(BlockLaneRequest { note: "a\n".into(), ..block(2, "") }).await),
        "note"
    );
    let blocked = server.control().block_lane(block(2, "once")).await.unwrap().into_inner().block;
    server.restart();
    party.client = server.lanes();

    assert_eq!(server.control().block_lane(block(2, "once")).await.unwrap().into_inner().block, blocked);
    let lane_blocked = (Code::FailedPrecondition, "LANE_BLOCKED".to_owned());
    let open = OpenSessionRequest { lane: 2, players: players(&["Bob"]), ..Default::default() };
    assert_eq!(refused(server.control().block_lane(block(2, "")).await), lane_blocked);
    assert_eq!(refused(server.lanes().open_session(open).await), lane_blocked);
    assert_eq!(refused(party.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await), lane_blocked);
    let roll = RecordRollRequest { lane: 2, ball: Some(ball(1)), ..Default::default() };
    assert_eq!(refused(server.lanes().record_roll(roll).await).1, "LANE_FREE");
    let venue = server.venue().get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
    assert_eq!(venue.lanes[1], Lane { number: 2, block: blocked.clone(), ..Default::default() });

    let mut states = server.lanes().watch_lane(WatchLaneRequest { lane: 2 }).await.unwrap().into_inner();
    assert_eq!(next(&mut states).await, WatchLaneResponse { session: None, block: blocked });
    let unblock = |lane| UnblockLaneRequest { lane, ..Default::default() };
    assert_eq!(refused(server.control().unblock_lane(unblock(1)).await).1, "LANE_NOT_BLOCKED");
    server.control().unblock_lane(unblock(2)).await.unwrap();
    assert_eq!(next(&mut states).await, WatchLaneResponse::default());
    party.move_session(MoveSessionRequest { lane: 2, ..Default::default() }).await.unwrap();
    assert_eq!(read_feed(&server, "").await.0.len(), 1, "a block is no event of the feed");
}

#[tokio::test]
async fn a_parked_party_frees_its_lane_and_keeps_its_scores() {
    let mut server = Server::start(&["--lanes", "1"]);
    let mut parked = Party::open(server.lanes(), 1, &["Ana"], &[3, 4]).await;
    let park = ParkSessionRequest { session_id: parked.id(), ..Default::default() };
    server.control().park_session(park.clone()).await.unwrap();
    server.restart();
    parked.client = server.lanes();
    let mut other = Party::open(server.lanes(), 1, &["Bob"], &[]).await;
    assert_eq!(refused(server.control().park_session(park).await).1, "SESSION_PARKED");
    assert_eq!(refused(swap(&server, &other, &parked, "").await).1, "SESSION_PARKED");

    let overview =
        server.lanes().get_overview(GetOverviewRequest::default()).await.unwrap().into_inner().overview.unwrap();
    assert_eq!((&overview.lanes[0].session_id, &overview.parked[0].session_id), (&other.id(), &parked.id()));
    let listed = server.lanes().list_sessions(ListSessionsRequest::default()).await.unwrap().into_inner().sessions;
    assert_eq!(Vec::from_iter(listed.iter().map(|session| session.parked)), [false, true]);
    let back = MoveSessionRequest { lane: 1, ..Default::default() };
    assert_eq!(refused(parked.move_session(back.clone()).await).1, "LANE_TAKEN");
    other.close_session(Default::default()).await.unwrap();
    parked.move_session(back).await.unwrap();
    assert_eq!((parked.session.parked, parked.game().lines[0].total), (false, 7));
}

#[tokio::test]
async fn only_a_hundred_parties_can_be_parked() {
    let server = Server::start(&["--lanes", "1"]);
    for parked in 0..=100 {
        let session_id = Party::open(server.lanes(), 1, &["Ana"], &[]).await.id();
        let outcome = server.control().park_session(ParkSessionRequest { session_id, ..Default::default() }).await;
        assert_eq!(outcome.is_err().then(|| refused(outcome).1), (parked == 100).then(|| "TOO_MANY_PARKED".into()));
    }
}

/// Three parties swap among themselves through `servers`, while a fourth tries to get in.
async fn swaps_in_a_full_house_never_free_a_lane(servers: &[&Server]) {
    let parties = join_all((1..=3).map(|lane| Party::open(servers[0].lanes(), lane, &["Ana"], &[]))).await;
    for _ in 0..2 {
        assert_eq!(swap(servers[0], &parties[0], &parties[1], "once").await.unwrap(), (2, 1));
    }
    assert_eq!(blamed(swap(servers[0], &parties[0], &parties[0], "").await), "other_session_id");

    let swapping = join_all((0..30).map(async |n| {
        let (server, one, other) = (servers[n % servers.len()], &parties[n % 3], &parties[(n + 1 + n / 3 % 2) % 3]);
        retried(async || swap(server, one, other, &format!("swap {n}")).await).await.unwrap();
    }));
    let intruding = join_all((0..30).map(async |n| {
        let open = OpenSessionRequest { lane: 1 + n % 3, players: players(&["Bob"]), ..Default::default() };
        let outcome = retried(async || servers[0].lanes().open_session(open.clone()).await).await;
        assert_eq!(refused(outcome).1, "LANE_TAKEN");
    }));
    tokio::join!(swapping, intruding);
    let mut changes = 0;
    for mut party in parties {
        let session = party.read().await.unwrap();
        changes += session.revision - 1;
        for server in servers {
            assert_eq!(on_lane(server, session.lane).await, session.id);
        }
    }
    assert_eq!(changes, 2 * 31);
}

#[tokio::test]
async fn parties_swap_lanes_in_one_commit() {
    let data = Data::sqlite();
    swaps_in_a_full_house_never_free_a_lane(&[&data.serve()]).await;
    assert_eq!(data.run(&["check"]).code, Some(0));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn parties_swap_lanes_in_one_commit_on_racing_replicas() {
    let data = Data::postgres();
    swaps_in_a_full_house_never_free_a_lane(&[&data.serve(), &data.serve()]).await;
    assert_eq!(data.run(&["check"]).code, Some(0));
}
