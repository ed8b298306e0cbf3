//! From standard input to the spool. It never waits for the venue.

use std::{io, thread};

use anyhow::Context;
use boliche_proto::lane::v1::{RollError, SensedRoll};
use boliche_text::{Lines, TooLong};
use jiff::Timestamp;
use tokio::sync::{mpsc, watch};
use uuid::Uuid;

use super::{
    clock::Clock,
    line,
    report::say_unplaced,
    spool::{MAX_BALLS, Reading, Spool},
};

const MAX_LINE_BYTES: usize = 256;

/// Lines that come faster than the disk flushes share a commit.
const MAX_UNWRITTEN: usize = 256;

/// Runs to the end of the input, and gives the number of lines that went straight to the report. After each commit,
/// and at the end, `has_ended` tells the delivery.
pub(super) async fn run(spool: &Spool, clock: &Clock, has_ended: &watch::Sender<bool>) -> anyhow::Result<u64> {
    let ((sender, mut receiver), clock) = (mpsc::channel(MAX_UNWRITTEN), clock.clone());
    let reader = thread::spawn(move || read(&clock, &sender));
    let (mut readings, mut unplaced) = (Vec::new(), 0);
    while receiver.recv_many(&mut readings, MAX_UNWRITTEN).await > 0 {
        let room = usize::try_from(MAX_BALLS - spool.count_waiting().await?).unwrap_or(0);
        for reading in readings.iter_mut().filter(|reading| reading.roll.is_ok()).skip(room) {
            reading.roll =
                Err(error("SPOOL_FULL", format!("the limit of {MAX_BALLS} balls are waiting for the venue")));
        }
        spool.keep(&readings).await.context("cannot write to the spool")?;
        has_ended.send_replace(false);
        for Reading { line, roll, .. } in readings.drain(..) {
            if let Err(error) = roll {
                say_unplaced(&line, &error);
                unplaced += 1;
            }
        }
    }
    reader.join().unwrap_or(Ok(())).context("cannot read standard input")?;
    has_ended.send_replace(true);
    Ok(unplaced)
}

/// On a thread of its own, so that a line is timed as it comes, whatever the disk is doing.
fn read(clock: &Clock, readings: &mpsc::Sender<Reading>) -> io::Result<()> {
    let mut lines = Lines::new(io::stdin(), MAX_LINE_BYTES)?;
    while let Some(text) = lines.read()? {
        let (uptime, own_time) = (clock.uptime(), Timestamp::now().as_microsecond());
        let roll = match &text {
            Ok(text) => line::read(text).transpose(),
            Err(TooLong) => Some(Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes"))),
        };
        let Some(roll) = roll else { continue };
        let roll = roll.map(|roll| SensedRoll { request_id: Uuid::now_v7().to_string(), ..roll });
        let (line, roll) = (text.unwrap_or_default().into_owned(), roll.map_err(|why| error("UNREADABLE", why)));
        if readings.blocking_send(Reading { line, uptime, own_time, roll }).is_err() {
            break;
        }
    }
    Ok(())
}

fn error(reason: &str, message: String) -> RollError {
    RollError { reason: reason.to_owned(), message }
}
