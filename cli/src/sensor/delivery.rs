//! From the spool to the venue. A ball leaves the spool only with an answer of its own.

use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use boliche_journal::Time;
use boliche_proto::lane::v1::{roll_result::Outcome, sensor_service_client::SensorServiceClient, *};
use boliche_runtime::{Channel, is_retryable};
use tokio::{sync::watch, time::timeout};
use tonic::{Code, Status};

use super::{
    clock::{Clock, boot_time},
    report::{say, say_unplaced},
    spool::Spool,
};
use crate::client::Credentials;

const MAX_BATCH: u8 = 50;

/// Longer than the venue's own deadline.
const CALL_TIMEOUT: Duration = Duration::from_secs(15);

const RETRY_EVERY: Duration = Duration::from_millis(250);

/// For what only a person can put right, such as a wrong key.
const RETRY_REFUSAL_EVERY: Duration = Duration::from_secs(5);

/// After an outage, a match's bowlers cross over only as the other lane's sensor catches up too.
const OTHER_LANE_TIMEOUT: Duration = Duration::from_secs(15);

/// Reads the key and the trusted certificates from their files, and makes a way to the venue with them.
pub(super) type Connect<'a> = &'a dyn Fn() -> anyhow::Result<(Channel, Credentials)>;

pub(super) struct Delivery<'a> {
    connect: Connect<'a>,
    connected: Instant,
    channel: Channel,
    credentials: Credentials,
    lane: i32,
    spool: &'a Spool,
    clock: &'a Clock,
    /// The venue's time at uptime 0.
    boot_time: Option<i64>,
    /// The waiting balls have been through an outage or a restart.
    is_behind: bool,
    /// Since when the oldest ball has waited for the other lane of its pair.
    stalled: Option<Instant>,
    tally: Tally,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) recorded: u64,
    pub(super) unplaced: u64,
}

impl<'a> Delivery<'a> {
    pub(super) fn new(connect: Connect<'a>, lane: i32, spool: &'a Spool, clock: &'a Clock) -> anyhow::Result<Self> {
        let ((channel, credentials), (boot_time, stalled, tally)) = (connect()?, Default::default());
        let (connected, is_behind) = (Instant::now(), spool.has_backlog);
        Ok(Self { connect, connected, channel, credentials, lane, spool, clock, boot_time, is_behind, stalled, tally })
    }

    /// Runs until the input has ended, and either no ball waits or the venue refuses them all.
    pub(super) async fn run(mut self, mut has_ended: watch::Receiver<bool>) -> anyhow::Result<Tally> {
        let mut trouble = None;
        loop {
            let is_last = *has_ended.borrow_and_update();
            let waiting = self.spool.count_waiting().await?;
            // A ball that comes before an outage is over has been through it too.
            self.is_behind &= waiting > 0 || trouble.is_some();
            if waiting == 0 && is_last {
                return Ok(self.tally);
            }
            if waiting == 0 && self.boot_time.is_some() {
                has_ended.changed().await?;
                continue;
            }
            let Err(error) = self.deliver_some().await else {
                if trouble.take().is_some() {
                    say("the venue takes balls again");
                }
                continue;
            };
            let status = error.downcast::<Status>().context("cannot use the spool")?;
            let passes =
                is_retryable(&status) || matches!(status.code(), Code::Internal | Code::Unknown | Code::Cancelled);
            let cause = match status.code() {
                Code::Unauthenticated => "the venue does not know the key; give a sensor's by --staff-token-file",
                _ => status.message(),
            };
            if is_last && !passes {
                bail!("{cause}; balls kept for the next run: {waiting}");
            }
            if trouble.replace(status.code()) != Some(status.code()) {
                say(format_args!("balls are kept until the venue takes them: {cause}"));
            }
            self.is_behind = true;
            timeout(if passes { RETRY_EVERY } else { RETRY_REFUSAL_EVERY }, has_ended.changed()).await.ok();
            if !passes || self.connected.elapsed() >= RETRY_REFUSAL_EVERY {
                self.reconnect();
            }
        }
    }

    /// Someone may have replaced the key or the certificate. A file that they are still writing is read next time.
    fn reconnect(&mut self) {
        self.connected = Instant::now();
        if let Ok(renewed) = (self.connect)() {
            (self.channel, self.credentials) = renewed;
        }
    }

    async fn deliver_some(&mut self) -> anyhow::Result<()> {
        self.learn_time().await?;
        let balls = self.spool.oldest(MAX_BATCH).await?;
        if balls.is_empty() {
            return Ok(());
        }
        let results = self.call(balls.iter().map(|ball| ball.roll.clone()).collect()).await?.results;
        let errors = results.into_iter().map_while(|result| match result.outcome? {
            Outcome::SessionId(_) => Some(None),
            Outcome::Error(error) => Some(Some(error)),
        });
        self.is_behind &= self.stalled.is_none_or(|since| since.elapsed() < OTHER_LANE_TIMEOUT);
        let may_yet_fit = |error: &RollError| self.is_behind && error.reason == "NOBODY_UP";
        let errors = errors.take_while(|error| !error.as_ref().is_some_and(may_yet_fit));
        let answered = Vec::from_iter(balls.into_iter().zip(errors));
        if answered.is_empty() {
            self.stalled.get_or_insert_with(Instant::now);
            tokio::time::sleep(RETRY_EVERY).await;
            return Ok(());
        }
        self.stalled = None;
        self.spool.settle(&answered).await?;
        for (ball, error) in answered {
            error.iter().for_each(|error| say_unplaced(&ball.line, error));
            *(if error.is_some() { &mut self.tally.unplaced } else { &mut self.tally.recorded }) += 1;
        }
        Ok(())
    }

    /// It is asked before every batch, since clocks drift, and kept on disk for the balls that outlast this boot.
    async fn learn_time(&mut self) -> anyhow::Result<()> {
        let asked = self.clock.uptime();
        let Time(time) = self.call(Vec::new()).await?.time.unwrap_or_default().into();
        let answered = self.clock.uptime();
        let time = *self.boot_time.insert(boot_time(self.boot_time, time, asked, answered));
        Ok(self.spool.set_boot_time(time, answered).await?)
    }

    async fn call(&mut self, rolls: Vec<SensedRoll>) -> Result<BatchRecordRollsResponse, Status> {
        let request =
            self.credentials.request(BatchRecordRollsRequest { lane: self.lane, rolls, ..Default::default() });
        let mut client = SensorServiceClient::new(self.channel.clone());
        let reply = timeout(CALL_TIMEOUT, client.batch_record_rolls(request)).await;
        Ok(reply.map_err(|_| Status::deadline_exceeded("the venue does not answer"))??.into_inner())
    }
}
