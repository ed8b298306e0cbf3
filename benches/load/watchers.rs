//! 1,000 lanes with two watchers each, and 1,000 rolls a second for a minute. Times count from when a roll was due,
//! not from when it was sent, so that a stall cannot hide.

use std::time::Duration;

use boliche_proto::lane::v1::WatchSessionRequest;
use futures_util::future::join_all;
use tokio::time::{Instant, sleep_until};
use tonic::{Request, Streaming, client::Grpc};
use tonic_prost::ProstCodec;

use crate::{
    rolls::{Bowler, Reply},
    support::{Server, next},
};

const LANES: usize = 1_000;
const SECONDS: u64 = 60;

pub(crate) async fn run() {
    let server = Server::start(&["--lanes", "1000"]);
    let bowlers = Bowler::many(&server, LANES, 20).await;
    let channels: Vec<_> = (0..100).map(|_| server.channel()).collect();
    let mut watches = Vec::new();
    for (bowler, channel) in bowlers.iter().flat_map(|bowler| [bowler; 2]).zip(channels.iter().cycle()) {
        let (mut client, request) = (Grpc::new(channel.clone()), WatchSessionRequest { session_id: bowler.party.id() });
        let path = "/boliche.lane.v1.LaneSessionService/WatchSession".parse().unwrap();
        client.ready().await.unwrap();
        let states = client.server_streaming(Request::new(request), path, ProstCodec::default()).await;
        watches.push(states.unwrap().into_inner());
    }

    let start = Instant::now() + Duration::from_secs(1);
    let schedule =
        |lane: usize| (0..SECONDS).map(move |second| start + Duration::from_millis(second * 1_000 + lane as u64));
    let bowl = async |mut bowler: Bowler, schedule: Vec<Instant>| {
        let mut delays = Vec::new();
        for due in schedule {
            sleep_until(due).await;
            bowler.roll().await;
            delays.push(due.elapsed());
        }
        delays
    };
    let watch = async |mut states: Streaming<Reply>, schedule: Vec<Instant>| {
        let first = next(&mut states).await.session.revision;
        let (mut delays, mut seen) = (Vec::new(), first);
        for (revision, due) in (first + 1..).zip(schedule) {
            while seen < revision {
                seen = next(&mut states).await.session.revision;
            }
            delays.push(due.elapsed());
        }
        delays
    };
    let replies = (0..).zip(bowlers).map(|(lane, bowler)| tokio::spawn(bowl(bowler, schedule(lane).collect())));
    let sights = (0..).zip(watches).map(|(index, states)| tokio::spawn(watch(states, schedule(index / 2).collect())));
    let (replies, sights) = tokio::join!(join_all(replies), join_all(sights));

    let [reply, sight] = [("reply", replies), ("watcher", sights)].map(|(name, delays)| {
        let mut delays: Vec<_> = delays.into_iter().flat_map(Result::unwrap).collect();
        delays.sort();
        let [p50, p99] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
        println!("  roll to {name}: p50 {p50:.1?}, p99 {p99:.1?}, of {}", delays.len());
        p99
    });
    println!("  p99 to watcher / p99 to reply: {:.2}", sight.div_duration_f64(reply));
    println!("  peak memory: {:.0} MiB", server.peak_mib());
}
