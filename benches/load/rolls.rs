//! Durable balls through the gateway, on 200 lanes at once, beside as many puts into etcd.

use std::time::SystemTime;

use boliche_proto::lane::v1::*;
use futures_util::future::join_all;
use prost::Message;
use uuid::Uuid;

use crate::{
    client::Client,
    etcd::Putter,
    peers::Peer,
    rounds::{Rounds, rate},
    support::{Apart, Party, Postgres, Server, ball, framed},
};

/// Four players who never clear a rack.
const NAMES: [&str; 4] = ["Ana", "Bob", "Cleo", "Davi"];
const BALLS_A_GAME: i64 = 80;

const LANES: usize = 200;
const CONNECTIONS: usize = 8;

/// The balls in a sensor's call. A game is a whole number of them.
const BATCH: u8 = 10;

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
        Self::calling("boliche.lane.v1.LaneSessionService/RecordRoll", server, lanes, |index| index % (ahead + 1)).await
    }

    async fn calling(path: &str, server: &Server, lanes: usize, ahead: impl Fn(usize) -> usize) -> Vec<Self> {
        let clients = Client::many(&server.address, path, CONNECTIONS, lanes.div_ceil(CONNECTIONS)).await;
        let (channel, ahead) = (&server.lanes(), &ahead);
        let open = async |((lane, client), index)| {
            let mut party = Party::open(channel.clone(), lane, &NAMES, &[]).await;
            party.bowl(&vec![4; ahead(index)]).await;
            Self { client, party }
        };
        join_all((1..).zip(clients).zip(0..lanes).map(open)).await
    }

    pub(crate) async fn roll(&mut self) {
        self.roll_as(Uuid::new_v4()).await;
    }

    async fn roll_as(&mut self, request_id: Uuid) {
        self.start_next_game_if_due().await;
        let (session_id, request_id) = (self.party.id(), request_id.to_string());
        let roll = RecordRollRequest { session_id, ball: Some(ball(4)), request_id, ..Default::default() };
        let reply = Reply::decode(self.client.call(framed(&roll)).await).unwrap();
        self.party.session.revision += 1;
        assert_eq!(reply.session.revision, self.party.session.revision);
    }

    /// Sends a batch as `boliche sensor` does, with a time and a UUIDv7 for each ball.
    async fn send_batch(&mut self) {
        self.start_next_game_if_due().await;
        let roll = |_| SensedRoll {
            ball: Some(ball(4)),
            bowl_time: Some(SystemTime::now().into()),
            request_id: Uuid::now_v7().to_string(),
            ..Default::default()
        };
        let (lane, rolls) = (self.party.session.lane, (0..BATCH).map(roll).collect());
        let batch = BatchRecordRollsRequest { lane, rolls, ..Default::default() };
        let results = BatchRecordRollsResponse::decode(self.client.call(framed(&batch)).await).unwrap().results;
        let stored = RollResult { outcome: Some(roll_result::Outcome::SessionId(self.party.id())) };
        assert_eq!(results, vec![stored; BATCH.into()]);
        self.party.session.revision += i64::from(BATCH);
    }

    async fn start_next_game_if_due(&mut self) {
        let revision = self.party.session.revision;
        if revision % (BALLS_A_GAME + 1) == 0 {
            self.party.start_next_game(Default::default()).await.unwrap();
            assert_eq!(self.party.session.revision, revision + 1);
        }
    }
}

fn start(server: Server, database: &Option<Postgres>) -> Server {
    let server = server.env("BOLICHE_LANES", &LANES.to_string());
    database.iter().fold(server, |server, postgres| server.env("BOLICHE_DATABASE_URL", &postgres.url)).started()
}

/// Each contender has a venue and a database to itself. `None` is SQLite.
async fn beside_etcd(databases: [Option<Postgres>; 4]) {
    let [random, ordered, batched] = [0, 1, 2].map(|index| start(Server::prepare(&[]), &databases[index]));
    let (apart, etcd) = (Apart::prepare().map(|server| start(server, &databases[3])), Peer::etcd().await);

    let mut putters = Putter::many(&etcd, CONNECTIONS, LANES / CONNECTIONS).await;
    let (mut random, mut ordered) = (Bowler::many(&random, LANES, 40).await, Bowler::many(&ordered, LANES, 40).await);
    let mut apart = Bowler::many(&apart.gateway, LANES, 40).await;
    let path = "boliche.lane.v1.SensorService/BatchRecordRolls";
    let mut sensors = Bowler::calling(path, &batched, LANES, |index| index % 8 * usize::from(BATCH)).await;

    let measure = async |index: usize| match index {
        0 => rate(&mut putters, Putter::put).await,
        1 => rate(&mut random, Bowler::roll).await,
        2 => rate(&mut ordered, async |bowler| bowler.roll_as(Uuid::now_v7()).await).await,
        3 => rate(&mut apart, Bowler::roll).await,
        _ => rate(&mut sensors, Bowler::send_batch).await * f64::from(BATCH),
    };
    let names = ["etcd", "random ids", "ordered ids", "four processes", "sensors' batches"];
    let rounds = Rounds::run(names, "a second", measure).await;
    (1..names.len()).for_each(|contender| rounds.print_ratio(contender, 0));
    rounds.print_ratio(2, 1);
}

pub(crate) async fn on_sqlite() {
    beside_etcd(Default::default()).await;
}

pub(crate) async fn on_postgres() {
    beside_etcd([(); 4].map(|()| Some(Postgres::new()))).await;
}
