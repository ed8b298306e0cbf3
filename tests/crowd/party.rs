//! Parties that race for a lane, bowl a whole game, change their minds about it, and leave.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Instant,
};

use boliche_proto::lane::v1::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::sleep;
use uuid::Uuid;

use super::{
    Lane,
    client::{Call, Client, PAUSE},
    watchers::{Watched, watch_session},
};
use crate::support::{ball, players};

/// One party's session, as its clients saw it.
pub(super) struct Visit {
    /// The acknowledged changes: the revision in the reply, the kind, and a ball's pins.
    pub(super) changes: Vec<(i64, ChangeKind, Option<i32>)>,
    /// The revisions whose replies showed a line newly finished, or no longer so.
    pub(super) line_events: Vec<(i64, EventKind)>,
    /// From the reply to `OpenSession` until just before `CloseSession`.
    pub(super) held_lane: (Instant, Instant),
    pub(super) closed: Session,
    pub(super) watched: Watched,
}

/// Two parties ask for the lane at the same moment, again and again until it closes.
pub(super) async fn race(client: Arc<Client>, lane: Arc<Lane>, mut random: StdRng) -> Vec<Visit> {
    let mut visits = Vec::new();
    while !lane.closing.load(Relaxed) {
        let [one, other] = [(); 2].map(|()| visit(&client, &lane, StdRng::from_rng(&mut random)));
        visits.extend(<[_; 2]>::from(tokio::join!(one, other)));
    }
    visits
}

async fn visit(client: &Client, lane: &Lane, mut random: StdRng) -> Visit {
    let players = players(if random.random_bool(0.25) { &["Ana", "Bob"] } else { &["Ana"] });
    let open = OpenSessionRequest { lane: lane.number, players, request_id: new_id(), ..Default::default() };
    let (session, came) = (client.call(&open).await.session.unwrap(), Instant::now());
    let (id, changes) = (session.id.clone(), vec![(session.revision, ChangeKind::Opened, None)]);
    let mut party = Party { client, lane, random, session, changes, line_events: Vec::new() };
    let stay = async {
        party.play().await;
        let left = Instant::now();
        party.close().await;
        left
    };
    let (left, watched) = tokio::join!(stay, watch_session(client, &id));
    let Party { changes, line_events, session: closed, .. } = party;
    Visit { changes, line_events, held_lane: (came, left), closed, watched }
}

struct Party<'a> {
    client: &'a Client,
    lane: &'a Lane,
    random: StdRng,
    /// As the latest reply showed it.
    session: Session,
    changes: Vec<(i64, ChangeKind, Option<i32>)>,
    line_events: Vec<(i64, EventKind)>,
}

impl Party<'_> {
    async fn play(&mut self) {
        while !self.game().complete {
            self.bowl().await;
        }
        self.undo().await;
        if self.random.random_bool(0.2) {
            // It leaves with that line unfinished.
            return;
        }
        self.bowl().await;
        self.update_player().await;
        if self.random.random_bool(0.3) {
            self.start_next_game().await;
            self.bowl().await;
        }
        self.correct_first_game().await;
    }

    async fn bowl(&mut self) {
        let pins = self.pins();
        let mut roll = RecordRollRequest { ball: Some(ball(pins)), request_id: new_id(), ..Default::default() };
        if self.random.random() {
            roll.lane = self.lane.number;
        } else {
            roll.session_id = self.id();
        }
        let reply = self.send(roll).await;
        self.keep(reply.session, ChangeKind::RollRecorded, Some(pins));
        self.lane.balls.fetch_add(1, Relaxed);
        sleep(PAUSE).await;
    }

    async fn undo(&mut self) {
        let undo = UndoRollRequest { session_id: self.id(), request_id: new_id(), ..Default::default() };
        let reply = self.send(undo).await;
        self.keep(reply.session, ChangeKind::Undone, None);
    }

    async fn update_player(&mut self) {
        let (session_id, player_id) = (self.id(), self.any_player());
        let mut update = UpdatePlayerRequest { session_id, player_id, request_id: new_id(), ..Default::default() };
        if self.random.random() {
            update.name = Some("Caio".into());
        } else {
            update.handicap = Some(self.random.random_range(1..100));
        }
        let reply = self.send(update).await;
        self.keep(reply.session, ChangeKind::PlayerUpdated, None);
    }

    async fn start_next_game(&mut self) {
        let start = StartNextGameRequest { session_id: self.id(), request_id: new_id(), ..Default::default() };
        let reply = self.send(start).await;
        self.keep(reply.session, ChangeKind::GameStarted, None);
    }

    async fn correct_first_game(&mut self) {
        let correction = CorrectFrameRequest {
            session_id: self.id(),
            game: 1,
            player_id: self.any_player(),
            frame: self.random.random_range(1..=10),
            balls: vec![ball(5), ball(self.pins())],
            request_id: new_id(),
            ..Default::default()
        };
        let reply = self.send(correction).await;
        self.keep(reply.session, ChangeKind::FrameCorrected, None);
    }

    async fn close(&mut self) {
        let close = CloseSessionRequest { session_id: self.id(), request_id: new_id(), ..Default::default() };
        let reply = self.send(close).await;
        self.keep(reply.session, ChangeKind::Closed, None);
    }

    /// Now and then an impatient client repeats a call that is still under way.
    async fn send<C: Call>(&mut self, request: C) -> C::Reply {
        let send = || self.client.call(&request);
        if self.random.random_bool(0.2) { tokio::join!(send(), send()).0 } else { send().await }
    }

    fn keep(&mut self, reply: Option<Session>, kind: ChangeKind, pins: Option<i32>) {
        let finished = |game: &Game| game.lines.iter().filter(|line| is_finished(line)).count();
        let before = finished(self.game());
        self.session = reply.unwrap();
        let (revision, after) = (self.session.revision, finished(self.game()));
        self.changes.push((revision, kind, pins));
        if after > before {
            self.line_events.push((revision, EventKind::LineFinished));
        } else if after < before && kind != ChangeKind::GameStarted {
            self.line_events.push((revision, EventKind::LineWithdrawn));
        }
    }

    /// Too few for a spare, so that a ball counted twice is no error and has to be found in the history.
    fn pins(&mut self) -> i32 {
        self.random.random_range(0..5)
    }

    fn any_player(&mut self) -> String {
        self.session.players[self.random.random_range(0..self.session.players.len())].id.clone()
    }

    fn id(&self) -> String {
        self.session.id.clone()
    }

    fn game(&self) -> &Game {
        self.session.game.as_ref().unwrap()
    }
}

pub(super) fn is_finished(line: &Line) -> bool {
    line.scorecard.as_ref().unwrap().complete
}

pub(super) fn new_id() -> String {
    Uuid::new_v4().to_string()
}
