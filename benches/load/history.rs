//! 100,000 closed sessions against 10,000. Each bowled a whole game today, so each is a candidate for the day's best.

use std::time::Instant;

use boliche_proto::{
    lane::v1::ListSessionsRequest,
    venue::v1::{GetVenueRequest, venue_service_client::VenueServiceClient},
};
use futures_util::future::join_all;
use tonic::transport::Channel;

use crate::{
    rolls::Bowler,
    rounds::{Rounds, rate},
    support::{Party, Server},
};

async fn with_history(sessions: i32) -> Server {
    let server = Server::start(&["--lanes", "100"]);
    let client = server.lanes();
    let evenings = (1..=100).map(async |lane| {
        for evening in 0..sessions / 100 {
            let rolls = [&[10; 11][..], &[evening % 11]].concat();
            Party::open(client.clone(), lane, &["Ana"], &rolls).await.close_session(Default::default()).await.unwrap();
        }
    });
    join_all(evenings).await;
    server
}

async fn get_venue(client: &mut VenueServiceClient<Channel>) {
    let venue = client.get_venue(GetVenueRequest::default()).await.unwrap().into_inner().venue.unwrap();
    assert!(venue.best_games[0].scratch == 300 && venue.lanes[23].revision > 0);
}

async fn compare(what: &str, microseconds: impl AsyncFnMut(usize) -> f64) {
    println!(" {what}");
    Rounds::run(["10,000", "100,000"], "µs", microseconds).await.print_ratio(1, 0);
}

pub(crate) async fn run() {
    let mut servers = [with_history(10_000).await, with_history(100_000).await];
    let mut bowlers = [Bowler::many(&servers[0], 24, 20).await, Bowler::many(&servers[1], 24, 20).await];

    compare("a roll", async |index| {
        let began = Instant::now();
        for turn in 0..1_200 {
            bowlers[index][turn % 24].roll().await;
        }
        began.elapsed().as_secs_f64() * 1e6 / 1_200.0
    })
    .await;
    compare("GetVenue", async |index| 1e6 / rate(&mut [servers[index].venue()], get_venue).await).await;
    compare("a page of closed sessions on a lane", async |index| {
        let request = ListSessionsRequest { closed: Some(true), lane: 7, ..Default::default() };
        let list = rate(&mut [servers[index].lanes()], async |client| {
            assert_eq!(client.list_sessions(request.clone()).await.unwrap().into_inner().sessions.len(), 50);
        })
        .await;
        1e6 / list
    })
    .await;
    compare("start-up, until GetVenue shows 24 open lanes", async |index| {
        servers[index].kill();
        let began = Instant::now();
        servers[index].restart();
        get_venue(&mut servers[index].venue()).await;
        began.elapsed().as_secs_f64() * 1e6
    })
    .await;
}
