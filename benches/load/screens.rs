//! An overhead screen on each of 240 lanes against one on each of 24, both at 24 balls a second. Times count from when
//! a ball was due, so that a stall cannot hide.

use std::{fs, time::Duration};

use futures_util::future::join_all;
use tokio::time::{Instant, sleep_until};

use crate::{
    rounds::Rounds,
    support::{
        Party, Server, rolls_of,
        screen::{Screen, bytes_for_a_ball},
    },
};

const NAMES: [&str; 4] = ["Ana", "Bob", "Cleo", "Davi"];
const BALLS_A_SECOND: u32 = 24;
const BALLS_A_ROUND: u32 = 7 * BALLS_A_SECOND;

struct Venue {
    server: Server,
    lanes: Vec<(Party, Screen)>,
    /// The lanes take turns, and this one is next.
    turn: usize,
    /// From each ball being due until its screen had the page.
    delays: Vec<Duration>,
}

impl Venue {
    async fn open(count: usize) -> Self {
        let server = Server::start(&["--lanes", &count.to_string()]);
        let (client, mut lanes) = (server.lanes(), Vec::new());
        for (lane, index) in (1..).zip(0..count) {
            // The games are at every stage, in both venues alike.
            let party = Party::open(client.clone(), lane, &NAMES, &vec![4; index % 24 * 3]).await;
            lanes.push((party, Screen::open(&server.url, lane).await));
        }
        Self { server, lanes, turn: 0, delays: Vec::new() }
    }

    /// Returns the server's CPU time for a ball, in microseconds.
    async fn round(&mut self) -> f64 {
        let (start, used) = (Instant::now(), cpu_time(&self.server));
        let mut schedules = vec![Vec::new(); self.lanes.len()];
        for ball in 0..BALLS_A_ROUND {
            schedules[self.turn].push(start + Duration::from_secs(ball.into()) / BALLS_A_SECOND);
            self.turn = (self.turn + 1) % self.lanes.len();
        }
        let plays = self.lanes.iter_mut().zip(schedules).map(|((party, screen), due)| play(party, screen, due));
        self.delays.extend(join_all(plays).await.concat());
        (cpu_time(&self.server) - used).as_secs_f64() * 1e6 / f64::from(BALLS_A_ROUND)
    }
}

async fn play(party: &mut Party, screen: &mut Screen, schedule: Vec<Instant>) -> Vec<Duration> {
    let mut delays = Vec::new();
    for due in schedule {
        sleep_until(due).await;
        if party.session.can_start_next_game {
            party.start_next_game(Default::default()).await.unwrap();
        }
        let balls = rolls_of(party.game()).concat().concat().len() + 1;
        let shown = async {
            while balls_on(&screen.next_page().await) != balls {}
            due.elapsed()
        };
        delays.push(tokio::join!(party.bowl(&[4]), shown).1);
    }
    delays
}

fn balls_on(page: &str) -> usize {
    page.split("data-balls=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse::<usize>().unwrap()).sum()
}

/// Of all its threads, those that have ended included. Linux counts it in hundredths of a second.
fn cpu_time(server: &Server) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.pid())).expect("Linux's /proc");
    let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
    Duration::from_millis(user_and_system.map(|ticks| ticks.parse::<u64>().unwrap() * 10).sum())
}

pub(crate) async fn run() {
    let mut venues = [Venue::open(24).await, Venue::open(240).await];
    let names = ["24 lanes", "240 lanes"];
    Rounds::run(names, "µs of server CPU a ball", async |index| venues[index].round().await).await.print_ratio(1, 0);
    for (name, Venue { mut delays, .. }) in names.into_iter().zip(venues) {
        delays.sort();
        let [p50, p99] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
        println!("  ball to screen, {name}: p50 {p50:.1?}, p99 {p99:.1?}, of {}", delays.len());
    }
    let (own, other) = bytes_for_a_ball().await;
    println!("  bytes for a ball at 48 lanes: {own} on the screen's own lane, {other} on another");
}
