//! Durable `RecordRoll` through the gateway, on 200 lanes at once.

use boliche_proto::lane::v1::*;
use prost::Message;
use uuid::Uuid;

use crate::{
    client::Client,
    peers::bare_sqlite_rate,
    rounds::{Rounds, rate},
    support::{Apart, Party, Postgres, Server, ball, framed},
};

/// Four players who never clear a rack.
const NAMES: [&str; 4] = ["Ana", "Bob", "Cleo", "Davi"];
const BALLS_A_GAME: i64 = 80;

/// Any reply that has a session, of which only the revision is decoded.
#[derive(Message)]
pub(crate) struct Reply {
    #[prost(message, required, tag = 1)]
    pub(crate) session: Revision,
}

#[derive(Message)]
pub(crate) struct Revision {
    #[prost(int64, tag = 3)]
    pub(crate) revision: i64,
}

pub(crate) struct Bowler {
    client: Client,
    pub(crate) party: Party,
}

impl Bowler {
    /// One on each of the lanes 1 to `lanes`. Their games are at different stages, up to `ahead` balls in.
    pub(crate) async fn many(server: &Server, lanes: usize, ahead: usize) -> Vec<Self> {
        let path = "boliche.lane.v1.LaneSessionService/RecordRoll";
        let (clients, channel) = (Client::many(&server.address, path, 8, lanes.div_ceil(8)).await, server.lanes());
        let mut bowlers = Vec::new();
        for ((lane, client), index) in (1..).zip(clients).zip(0..lanes) {
            let mut party = Party::open(channel.clone(), lane, &NAMES, &[]).await;
            party.bowl(&vec![4; index % (ahead + 1)]).await;
            bowlers.push(Self { client, party });
        }
        bowlers
    }

    pub(crate) async fn roll(&mut self) {
        if self.party.session.revision % (BALLS_A_GAME + 1) == 0 {
            self.party.start_next_game(Default::default()).await.unwrap();
        }
        let (session_id, request_id) = (self.party.id(), Uuid::new_v4().to_string());
        let roll = RecordRollRequest { session_id, ball: Some(ball(4)), request_id, ..Default::default() };
        let reply = Reply::decode(self.client.call(framed(&roll)).await).unwrap();
        self.party.session.revision += 1;
        assert_eq!(reply.session.revision, self.party.session.revision);
    }
}

async fn beside_bare_sqlite(one_process: &Server, four_processes: &Server) {
    let mut bowlers = [Bowler::many(one_process, 200, 40).await, Bowler::many(four_processes, 200, 40).await];
    let measure = async |index: usize| match bowlers.get_mut(index) {
        Some(bowlers) => rate(bowlers, Bowler::roll).await,
        None => bare_sqlite_rate(),
    };
    let rounds = Rounds::run(["one process", "four processes", "bare SQLite"], "a second", measure).await;
    rounds.print_ratio(0, 2);
    rounds.print_ratio(1, 2);
}

fn start(server: Server) -> Server {
    server.env("BOLICHE_LANES", "200").started()
}

pub(crate) async fn on_sqlite() {
    let apart = Apart::prepare().map(start);
    beside_bare_sqlite(&start(Server::prepare(&[])), &apart.gateway).await;
}

pub(crate) async fn on_postgres() {
    let [first, second] = [Postgres::new(), Postgres::new()];
    let apart = Apart::prepare().map(|server| start(server.env("BOLICHE_DATABASE_URL", &second.url)));
    beside_bare_sqlite(&start(Server::prepare(&["--database-url", &first.url])), &apart.gateway).await;
}
