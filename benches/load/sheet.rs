//! The score sheet of a closed session with 100 games, against one with 10. Each is read by a server that has just started,
//! so that its events must be folded.

use std::time::Instant;

use crate::{
    rounds::Rounds,
    support::{Party, Server, http},
};

async fn closed_after(server: &Server, games: usize) -> String {
    let mut party = Party::open(server.lanes(), 1, &["Ana", "Bob"], &[]).await;
    for game in 0..games {
        if game > 0 {
            party.start_next_game(Default::default()).await.unwrap();
        }
        party.bowl(&[4; 40]).await;
    }
    party.close_session(Default::default()).await.unwrap();
    party.id()
}

pub(crate) async fn run() {
    let mut server = Server::start(&[]);
    let sessions = [closed_after(&server, 10).await, closed_after(&server, 100).await];
    let rounds = Rounds::run(["10 games", "100 games"], "µs", async |index| {
        server.restart();
        let client = http();
        let get = async |path: &str| client.get(format!("{}{path}", server.url)).send().await?.text().await;
        get("/sessions").await.unwrap();
        let began = Instant::now();
        assert!(get(&format!("/sessions/{}", sessions[index])).await.unwrap().contains("Bob"));
        began.elapsed().as_secs_f64() * 1e6
    });
    rounds.await.print_ratio(1, 0);
}
