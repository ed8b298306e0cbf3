//! The list with 100,000 bowlers against 1,000, and the page of a bowler with 10,000 games against 1,000.

use boliche_proto::{
    bowler::v1::GetBowlerRequest,
    lane::v1::{CloseSessionRequest, OpenSessionRequest, RecordRollRequest},
    scoring::v1::Ball,
};
use futures_util::{StreamExt, future::join_all, stream};
use rand::{random_bool, random_range};

use crate::{
    rounds::{Rounds, rate},
    support::{Clocked, Data, Server, ball, http, linked, new_bowler, until},
};

const GAMES_A_WEEK: i32 = 20;
const FIRST_NAMES: [&str; 10] = ["Maria", "José", "Ana", "João", "Célia", "Pedro", "Marta", "Luís", "Bia", "Caio"];
const SYLLABLES: [&str; 10] = ["sil", "va", "ra", "mos", "li", "ma", "cos", "ta", "nu", "nes"];

pub(crate) async fn run() {
    lists().await;
    pages().await;
}

/// The time of a page, which must hold `expected`, at each of two addresses.
async fn compare(what: &str, names: [&'static str; 2], urls: [String; 2], expected: &str) {
    println!(" {what}");
    let microseconds = async |index: usize| {
        let fetch = async |client: &mut reqwest::Client| {
            assert!(client.get(&urls[index]).send().await.unwrap().text().await.unwrap().contains(expected));
        };
        1e6 / rate(&mut [http()], fetch).await
    };
    Rounds::run(names, "µs", microseconds).await.print_ratio(1, 0);
}

/// A tenth of them share each first name, and each surname.
async fn with_bowlers(count: usize) -> Server {
    let server = Server::start(&[]);
    let client = server.bowlers();
    let add = async |number: usize| {
        let [first, a, b, c, last] = [1, 10, 100, 1_000, 10_000].map(|unit| number / unit % 10);
        let [a, b, c, last] = [a, b, c, (a + last) % 10].map(|index| SYLLABLES[index]);
        new_bowler(&client, &format!("{} {a}{b}{c} d{last}", FIRST_NAMES[first])).await;
    };
    stream::iter(0..count).for_each_concurrent(64, add).await;
    server
}

async fn lists() {
    let servers = [with_bowlers(1_000).await, with_bowlers(100_000).await];
    for (what, name, expected) in [
        ("the first page of the list", "", "rel=\"next\""),
        ("a search for one letter", "m", "rel=\"next\""),
        ("a search for a first name and a surname", "maria+dsil", "dsil</bdi>"),
        ("the worst search: a common name, and a letter that nobody has", "maria+x", "colspan"),
    ] {
        let urls = servers.each_ref().map(|server| format!("{}/bowlers?name={name}", server.url));
        compare(what, ["1,000 bowlers", "100,000 bowlers"], urls, expected).await;
    }
}

/// Nine frames of any counts, and in the tenth any leave at all.
async fn bowl_a_game(past: &Clocked, lane: i32, bowler_id: &str) {
    let frame = |first: i32| if first == 10 { vec![10] } else { vec![first, random_range(0..=10 - first)] };
    let rolls = (0..9).flat_map(|_| frame(random_range(5..=10))).collect();
    let request = OpenSessionRequest { lane, players: vec![linked("Ana", bowler_id)], rolls, ..Default::default() };
    let session_id = past.lanes().open_session(request).await.unwrap().into_inner().session.unwrap().id;
    let standing = Vec::from_iter((1..=10).filter(|_| random_bool(0.5)));
    let standing = if standing.is_empty() { vec![10] } else { standing };
    for ball in [Ball { standing, ..Default::default() }, ball(0)] {
        let roll = RecordRollRequest { session_id: session_id.clone(), ball: Some(ball), ..Default::default() };
        past.lanes().record_roll(roll).await.unwrap();
    }
    past.lanes().close_session(CloseSessionRequest { session_id, ..Default::default() }).await.unwrap();
}

async fn pages() {
    let data = Data::sqlite();
    let mut server = data.serve();
    let bowlers =
        [(new_bowler(&server.bowlers(), "Ana").await, 1_000), (new_bowler(&server.bowlers(), "Bia").await, 10_000)];
    server.stop().await;
    let past = Clocked::start(&data, 100, "UTC", jiff::Timestamp::UNIX_EPOCH).await;
    for (id, games) in &bowlers {
        past.set("2015-01-01T20:00Z".parse().unwrap());
        for _ in 0..games / GAMES_A_WEEK {
            join_all((1..=GAMES_A_WEEK).map(|lane| bowl_a_game(&past, lane, id))).await;
            past.pass_minutes(7 * 24 * 60);
        }
    }
    past.storage.close().await;
    server.restart();
    let (mut client, last) = (server.bowlers(), GetBowlerRequest { bowler_id: bowlers[1].0.clone() });
    let mut games = async || client.get_bowler(last.clone()).await.unwrap().into_inner().bowler.unwrap().games;
    until("every game is counted", async || games().await == 10_000).await;

    for (what, query) in [("a bowler's page", ""), ("the same, between two dates", "from=2015-02-10&to=2024-06-20")] {
        let urls = bowlers.each_ref().map(|(id, _)| format!("{}/bowlers/{id}?{query}", server.url));
        compare(what, ["1,000 games", "10,000 games"], urls, "id=\"trend\"").await;
    }
}
