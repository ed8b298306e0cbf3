//! The console's calls. Each is retried under its request id, so a bad network neither loses a ball nor doubles it.

use std::time::Duration;

use boliche_proto::{
    lane::v1::{lane_session_service_client::LaneSessionServiceClient, *},
    scoring::v1::Ball,
};
use boliche_runtime::{Channel, is_retryable};
use tonic::{Request, Response, Status};
use uuid::Uuid;

use crate::client::Credentials;

const RETRIES: u32 = 10;
const RETRY_EVERY: Duration = Duration::from_millis(500);

type Client = LaneSessionServiceClient<Channel>;

pub(super) struct Lane {
    client: Client,
    number: i32,
    credentials: Credentials,
}

impl Lane {
    pub(super) fn new(channel: Channel, number: i32, token: Option<String>) -> anyhow::Result<Self> {
        Ok(Self { client: Client::new(channel), number, credentials: Credentials::new(token)? })
    }

    pub(super) async fn session(&self) -> Result<Option<Session>, Status> {
        Ok(self.client.clone().get_lane(GetLaneRequest { lane: self.number }).await?.into_inner().session)
    }

    /// Opening needs the token, and it is better to learn that before typing the names.
    pub(super) async fn check_staff(&self) -> Result<(), Status> {
        let list = ListSessionsRequest { page_size: 1, ..Default::default() };
        self.call(list, async |client, list| client.list_sessions(list).await).await.map(drop)
    }

    pub(super) async fn open(&self, names: &[String], balls: Vec<Ball>) -> Result<Session, Status> {
        // An opening takes only counts, so the balls from the first foul or split on follow one by one.
        let rolls = Vec::from_iter(balls.iter().map_while(|ball| ball.pins.filter(|_| !ball.foul && !ball.split)));
        let later = balls.into_iter().skip(rolls.len());
        let players = names.iter().map(|name| NewPlayer { name: name.clone(), ..NewPlayer::default() }).collect();
        let open = OpenSessionRequest { lane: self.number, players, rolls, request_id: new_id(), ..Default::default() };
        let opened = self.call(open, async |client, open| client.open_session(open).await).await?;
        let mut session = opened.session.unwrap_or_default();
        for ball in later {
            session = self.roll(&session, ball).await?;
        }
        Ok(session)
    }

    pub(super) async fn roll(&self, session: &Session, ball: Ball) -> Result<Session, Status> {
        let (session_id, expected_revision) = (session.id.clone(), Some(session.revision));
        let (ball, request_id) = (Some(ball), new_id());
        let roll = RecordRollRequest { session_id, ball, expected_revision, request_id, ..Default::default() };
        Ok(self.call(roll, async |client, roll| client.record_roll(roll).await).await?.session.unwrap_or_default())
    }

    pub(super) async fn undo(&self, session: &Session) -> Result<Session, Status> {
        let (session_id, expected_revision) = (session.id.clone(), Some(session.revision));
        let undo =
            UndoRollRequest { lane: 0, session_id, reason: String::new(), expected_revision, request_id: new_id() };
        Ok(self.call(undo, async |client, undo| client.undo_roll(undo).await).await?.session.unwrap_or_default())
    }

    async fn call<M: Clone, R>(
        &self,
        message: M,
        method: impl AsyncFn(&mut Client, Request<M>) -> Result<Response<R>, Status>,
    ) -> Result<R, Status> {
        let mut retries = 0..RETRIES;
        loop {
            match method(&mut self.client.clone(), self.credentials.request(message.clone())).await {
                Err(status) if is_retryable(&status) && retries.next().is_some() => {
                    tokio::time::sleep(RETRY_EVERY).await;
                }
                outcome => return outcome.map(Response::into_inner),
            }
        }
    }
}

fn new_id() -> String {
    Uuid::now_v7().to_string()
}
