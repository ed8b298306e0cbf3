//! The largest batches over JSON, one and then eight at once, while a lane bowls.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::join_all};
use serde_json::json;

use crate::{
    rolls::Bowler,
    support::{Server, http},
};

const GAMES: usize = 9_000;

pub(crate) async fn run() {
    let body = json!({"games": vec![json!({"rolls": ([3, 4].repeat(10))}); GAMES]}).to_string();
    for count in [1, 8] {
        let server = Server::start(&[]);
        let (mut bowler, client) = (Bowler::many(&server, 1, 23).await.remove(0), http());
        let url = format!("{}/boliche.scoring.v1.ScoringService/BatchScoreFrames", server.url);
        let batch = async || {
            let request = client.post(&url).header("content-type", "application/json").body(body.clone());
            let reply = request.send().await.unwrap();
            (reply.status(), reply.bytes().await.unwrap())
        };

        let (start, took, mut slowest) = (Instant::now(), Cell::new(None), Duration::ZERO);
        let batches = join_all((0..count).map(|_| batch())).inspect(|_| took.set(Some(start.elapsed())));
        let balls = async {
            while took.get().is_none() {
                let sent = Instant::now();
                bowler.roll().await;
                slowest = slowest.max(sent.elapsed());
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        let (mut replies, ()) = tokio::join!(batches, balls);
        replies.retain(|(status, _)| *status != 503);
        for (_, reply) in &replies {
            assert_eq!(str::from_utf8(reply).unwrap().matches(r#""total":70"#).count(), GAMES);
        }
        let (answered, took, peak) = (replies.len(), took.get().unwrap(), server.peak_mib());
        println!(
            "  {count} at once: {answered} answered in {took:.0?}, peak {peak:.0} MiB, slowest ball {slowest:.1?}"
        );
    }
}
