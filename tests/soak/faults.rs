//! The kinds of fault, how often each comes, and how it is caused.

use std::time::Duration;

use boliche_proto::lane::v1::ListSessionsRequest;
use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use tokio::time::sleep;

use self::{Fault::*, Part::*};
use super::venue::{Service, Venue};
use crate::{
    crowd::Crowd,
    support::{Proxy, until},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    LaneSession,
    Scoring,
    League,
    Desk,
    Bowlers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    /// SIGKILL, and a new start.
    Kill(Part),
    /// SIGTERM, and a new start.
    Restart(Part),
    /// SIGSTOP, and SIGCONT a moment later.
    Pause(Part),
    /// The open connections to a service go silent.
    Silence(Part),
    /// A replica stays paused, with whatever locks it holds, until the other has taken over.
    LongPause,
    /// A replica's open connections to PostgreSQL go silent.
    SilenceDatabase,
    /// PostgreSQL's fast shutdown, and a new start.
    RestartDatabase,
    /// PostgreSQL's immediate shutdown, and its recovery.
    CrashDatabase,
}

/// Each with its weight. Those that only a timeout reveals take several seconds, and so are rare.
const ON_ANY_DATABASE: [(Fault, u32); 12] = [
    (Kill(LaneSession), 30),
    (Kill(Scoring), 6),
    (Kill(League), 10),
    (Kill(Desk), 8),
    (Kill(Bowlers), 8),
    (Pause(League), 4),
    (Restart(LaneSession), 15),
    (Restart(Scoring), 4),
    (Pause(LaneSession), 20),
    (Pause(Scoring), 6),
    (Silence(LaneSession), 1),
    (Silence(Scoring), 1),
];
const ON_POSTGRES: [(Fault, u32); 4] = [(LongPause, 1), (SilenceDatabase, 2), (RestartDatabase, 7), (CrashDatabase, 7)];

/// One of each kind in a random order, so that a short soak has them all, and then more by weight.
pub(super) fn plan(on_postgres: bool, count: usize, random: &mut StdRng) -> Vec<Fault> {
    let kinds = [&ON_ANY_DATABASE[..], if on_postgres { &ON_POSTGRES } else { &[] }].concat();
    let mut plan: Vec<_> = kinds.iter().map(|&(fault, _)| fault).collect();
    plan.shuffle(random);
    plan.resize_with(count, || kinds.choose_weighted(random, |&(_, weight)| weight).unwrap().0);
    plan
}

impl Fault {
    /// Returns once all that was stopped runs again. A silent connection stays silent.
    pub(super) async fn cause(self, venue: &mut Venue, crowd: &mut Crowd, random: &mut StdRng) {
        let replica = random.random_range(0..venue.lane_sessions.len());
        let outage = Duration::from_millis(random.random_range(0..400));
        let Service { server, proxy } = match self {
            Kill(Scoring) | Restart(Scoring) | Pause(Scoring) | Silence(Scoring) => &mut venue.scoring,
            Kill(League) | Pause(League) => &mut venue.league,
            Kill(Bowlers) => &mut venue.bowlers,
            Kill(Desk) => &mut venue.desk,
            _ => &mut venue.lane_sessions[replica],
        };
        // A fault would prove little on a server that its callers have not yet found again.
        until("the server has callers", async || proxy.open_connections() > 0).await;
        match self {
            Kill(_) => {
                server.kill();
                sleep(outage).await;
                server.restart();
            }
            Restart(_) => {
                server.stop().await;
                server.restart();
            }
            Pause(_) => {
                server.signal("STOP");
                sleep(outage * 2).await;
                server.signal("CONT");
            }
            Silence(LaneSession) => {
                tokio::join!(silence_until_replaced(proxy), silence_until_replaced(&venue.follower_proxies[replica]));
            }
            Silence(_) => silence_until_replaced(proxy).await,
            LongPause => {
                server.signal("STOP");
                until("the gateway drops the paused replica", async || proxy.open_connections() == 0).await;
                crowd.goes_on(2, "with a replica paused").await;
                server.signal("CONT");
            }
            SilenceDatabase => {
                silence_until_replaced(&venue.database_proxies[replica]).await;
                let reads = async || server.lanes().list_sessions(ListSessionsRequest::default()).await.is_ok();
                until("the replica reads again", reads).await;
            }
            RestartDatabase | CrashDatabase => {
                let postgres = venue.postgres.as_ref().unwrap();
                if self == CrashDatabase {
                    postgres.stop()
                } else {
                    postgres.stop_cleanly()
                }
                sleep(outage).await;
                postgres.start();
            }
        }
    }
}

async fn silence_until_replaced(proxy: &Proxy) {
    proxy.silence_open_connections();
    until("a silent connection is replaced", async || proxy.open_connections() > 0).await;
}
