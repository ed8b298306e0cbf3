//! Clients that bowl, race for lanes, retry and watch, and keep a record of what they were told.

use std::{
    collections::BTreeMap,
    error::Error,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use boliche_proto::lane::v1::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::sleep;
use tonic::{Code, Request, Response, Status, TimeoutExpired};
use tonic_types::StatusExt;
use uuid::Uuid;

use super::stack::Stack;
use crate::support::{Lanes, ball, players};

pub(super) const LANES: usize = 8;

/// Shorter than a paused replica takes to be noticed, so that some calls are retried while they can still land.
const DEADLINE: Duration = Duration::from_secs(3);

/// Between two balls or two attempts, which leaves the processor to the servers.
const PAUSE: Duration = Duration::from_millis(50);

/// One party's game, as its clients saw it.
pub(super) struct Party {
    /// The acknowledged balls: the revision in the reply, and the pins.
    pub(super) balls: Vec<(i64, i32)>,
    /// From the reply to `OpenSession` until just before `CloseSession`.
    pub(super) held_lane: (Instant, Instant),
    pub(super) closed: Session,
    /// What its watcher was sent, over all of its connections.
    pub(super) watched: Vec<Session>,
}

/// What one `WatchLane` stream sent: a session's id and revision, or `None` for a free lane.
pub(super) type LaneStream = Vec<Option<(String, i64)>>;

#[derive(Default)]
pub(super) struct Crowd {
    gateways: Vec<Lanes>,
    turn: AtomicUsize,
    pub(super) gateways_restart: AtomicBool,
    pub(super) leaving: AtomicBool,
    /// Attempts that came to nothing, but for a taken lane.
    pub(super) failures: AtomicUsize,
    pub(super) balls: [AtomicUsize; LANES],
    /// How often each code and reason was sent.
    pub(super) refusals: Mutex<BTreeMap<(i32, String), usize>>,
    pub(super) lane_streams: [Mutex<Vec<LaneStream>>; LANES],
}

impl Crowd {
    pub(super) fn new(stack: &Stack) -> Arc<Self> {
        Arc::new(Self { gateways: [0, 1].map(|which| Lanes::new(stack.gateway(which))).into(), ..Self::default() })
    }

    /// Two parties ask for the lane at the same moment, again and again until the crowd leaves.
    pub(super) async fn bowl(self: Arc<Self>, lane: usize) -> Vec<Party> {
        let mut parties = Vec::new();
        while !self.leaving.load(Relaxed) {
            let seed = (parties.len() * LANES + lane) as u64;
            let (one, other) = tokio::join!(self.party(lane, seed), self.party(lane, !seed));
            parties.extend([one, other]);
        }
        parties
    }

    async fn party(&self, lane: usize, seed: u64) -> Party {
        let players = players(&["Ana"]);
        let open = OpenSessionRequest { lane: number(lane), players, request_id: new_id(), ..Default::default() };
        let opened = self.call(open, |mut client, open| async move { client.open_session(open).await }).await;
        let (session_id, took_lane) = (opened.session.unwrap().id, Instant::now());
        let play = async {
            let (balls, held_lane) = (self.game(lane, &session_id, seed).await, (took_lane, Instant::now()));
            let close =
                CloseSessionRequest { session_id: session_id.clone(), request_id: new_id(), ..Default::default() };
            let closed = self.call(close, |mut client, close| async move { client.close_session(close).await }).await;
            (balls, held_lane, closed.session.unwrap())
        };
        let ((balls, held_lane, closed), watched) = tokio::join!(play, self.watch_session(&session_id));
        Party { balls, held_lane, closed, watched }
    }

    /// Nine open frames, so that a ball counted twice is no error and has to be found in the history.
    async fn game(&self, lane: usize, session_id: &str, seed: u64) -> Vec<(i64, i32)> {
        let (mut random, mut balls) = (StdRng::seed_from_u64(seed), Vec::new());
        for _ in 0..18 {
            let pins = random.random_range(0..5);
            let mut roll = RecordRollRequest { ball: Some(ball(pins)), request_id: new_id(), ..Default::default() };
            if random.random() {
                roll.lane = number(lane);
            } else {
                roll.session_id = session_id.into();
            }
            let send = || self.call(roll.clone(), |mut client, roll| async move { client.record_roll(roll).await });
            // An impatient client repeats a call that is still under way.
            let reply = if random.random_bool(0.2) { tokio::join!(send(), send()).0 } else { send().await };
            balls.push((reply.session.unwrap().revision, pins));
            self.balls[lane].fetch_add(1, Relaxed);
            sleep(PAUSE).await;
        }
        balls
    }

    /// Reconnects until a stream ends with OK.
    async fn watch_session(&self, session_id: &str) -> Vec<Session> {
        let mut watched = Vec::new();
        loop {
            let follow = async {
                let request = WatchSessionRequest { session_id: session_id.into() };
                let mut stream = self.gateway().watch_session(request).await?.into_inner();
                while let Some(state) = stream.message().await? {
                    watched.extend(state.session);
                }
                Ok(())
            };
            match follow.await {
                Ok(()) => return watched,
                Err(status) => self.note(status).await,
            }
        }
    }

    /// Reconnects for ever, like an overhead screen.
    pub(super) async fn watch_lane(self: Arc<Self>, lane: usize) {
        let streams = || self.lane_streams[lane].lock().unwrap();
        loop {
            streams().push(Vec::new());
            let follow = async {
                let mut stream = self.gateway().watch_lane(WatchLaneRequest { lane: number(lane) }).await?.into_inner();
                while let Some(state) = stream.message().await? {
                    streams().last_mut().unwrap().push(state.session.map(|session| (session.id, session.revision)));
                }
                Ok(())
            };
            self.note(follow.await.expect_err("a lane's watch has no end")).await;
        }
    }

    /// Sends the same request, to one gateway after the other, until it is answered.
    pub(super) async fn call<Q: Clone, A, F>(&self, message: Q, send: impl Fn(Lanes, Request<Q>) -> F) -> A
    where
        F: Future<Output = Result<Response<A>, Status>>,
    {
        loop {
            let mut request = Request::new(message.clone());
            request.set_timeout(DEADLINE);
            match send(self.gateway(), request).await {
                Ok(reply) => return reply.into_inner(),
                Err(status) => self.note(status).await,
            }
        }
    }

    async fn note(&self, status: Status) {
        if status.code() != Code::FailedPrecondition {
            self.failures.fetch_add(1, Relaxed);
        }
        // A status with a source was made by this client's own transport, and only two causes excuse one.
        let excused = status.message() == TimeoutExpired(()).to_string() || self.gateways_restart.load(Relaxed);
        if !(status.source().is_some() && excused) {
            let reason = status.get_details_error_info().map_or_else(|| status.message().into(), |info| info.reason);
            *self.refusals.lock().unwrap().entry((status.code() as i32, reason)).or_default() += 1;
        }
        sleep(PAUSE).await;
    }

    fn gateway(&self) -> Lanes {
        self.gateways[self.turn.fetch_add(1, Relaxed) % self.gateways.len()].clone()
    }
}

fn number(lane: usize) -> i32 {
    i32::try_from(lane).unwrap() + 1
}

fn new_id() -> String {
    Uuid::new_v4().to_string()
}
