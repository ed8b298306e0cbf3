//! Callers send the largest seasons to `ScoreSeason` without a pause, while a lane bowls.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use boliche_proto::league::v1::ScoreSeasonRequest;
use futures_util::future::join_all;
use prost::Message;

use crate::{
    client::Client,
    rolls::Bowler,
    support::{Server, framed, largest_season},
};

const BALLS: usize = 500;

/// A reply, of whose results only the week is decoded.
#[derive(Message)]
struct Reply {
    #[prost(message, required, tag = 1)]
    results: Week,
}

#[derive(Message)]
struct Week {
    #[prost(int32, tag = 5)]
    week: i32,
}

pub(crate) async fn run() {
    let request = framed(&ScoreSeasonRequest { season: Some(largest_season()), view: None });
    for callers in [0, 1, 8] {
        let server = Server::start(&[]);
        let mut bowler = Bowler::many(&server, 1, 0).await.remove(0);
        let clients = Client::many(&server.address, "boliche.league.v1.LeagueService/ScoreSeason", callers, 1).await;
        let (start, scored, is_over, mut times) = (Instant::now(), Cell::new(0), Cell::new(false), Vec::new());
        let seasons = join_all(clients.iter().map(async |client| {
            while !is_over.get() {
                assert_eq!(Reply::decode(client.call(request.clone()).await).unwrap().results.week, 60);
                scored.set(scored.get() + 1);
            }
        }));
        let balls = async {
            for _ in 0..BALLS {
                let sent = Instant::now();
                bowler.roll().await;
                times.push(sent.elapsed());
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            is_over.set(true);
        };
        tokio::join!(seasons, balls);
        times.sort();
        let (rate, peak) = (f64::from(scored.get()) / start.elapsed().as_secs_f64(), server.peak_mib());
        let [median, high] = [BALLS / 2, BALLS * 99 / 100].map(|index| times[index]);
        println!(
            "  {callers} callers: {rate:.0} seasons a second, peak {peak:.0} MiB, \
             a ball in {median:.1?}, 99th percentile {high:.1?}"
        );
    }
}
