//! The one task that writes: it takes what is queued, commits once, and then reports each event.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use super::{
    FORMAT,
    connection::Connection,
    consumed::{self, Advance},
    health::Health,
    location::Location,
    migrate,
    notify::{self, Notice},
    rewrite::{self, Rewrite},
    sqlite,
    statement::sql,
    write::{self, Append, Outcome},
};
use crate::{error::Error, feed::Cursor, storage::Storage};

/// Bounds how long one commit takes.
const MAX_BATCH: usize = 256;

const PROBE_EVERY: Duration = Duration::from_secs(1);

/// More than any usual commit, so that a disk with room for only a page or two still counts as full.
const PROBE_BYTES: usize = 256 << 10;

pub(super) type Report = Box<dyn FnOnce(Outcome) + Send + Sync>;

pub(super) enum Job {
    /// An event, and what to do once its fate is known.
    Append(Box<Append>, Report),
    Advance(Advance, oneshot::Sender<Result<bool, Error>>),
    Rewrite(Box<Rewrite>, Report),
    Compact(oneshot::Sender<Result<bool, Error>>),
}

pub(super) struct Writer {
    pub(super) location: Location,
    pub(super) storage: Storage,
    pub(super) health: Arc<Health>,
    pub(super) feed_end: watch::Sender<Cursor>,
    /// Marks this process's notifications.
    pub(super) sender: String,
    pub(super) connection: Option<Connection>,
}

impl Writer {
    /// Writes until the storage closes or the store is dropped, and then what is still queued.
    pub(super) async fn run(&mut self, mut jobs: mpsc::Receiver<Job>) {
        loop {
            let mut batch = Vec::new();
            tokio::select! {
                () = self.storage.closing.cancelled(), if !jobs.is_closed() => jobs.close(),
                taken = timeout(PROBE_EVERY, jobs.recv_many(&mut batch, MAX_BATCH)) => match taken {
                    Ok(0) => return,
                    Ok(_) => self.work(batch).await,
                    Err(_) => self.probe().await,
                }
            }
        }
    }

    async fn work(&mut self, jobs: Vec<Job>) {
        let mut appends = Vec::new();
        for job in jobs {
            match job {
                Job::Append(append, report) => appends.push((append, report)),
                Job::Advance(step, report) => {
                    let advanced = async { consumed::advance(self.connected().await?, &step).await }.await;
                    report.send(self.note(advanced).await).ok();
                }
                Job::Rewrite(rewrite, report) => self.rewrite(&rewrite, report).await,
                Job::Compact(report) => {
                    let compacted = async { sqlite::compact(self.connected().await?).await }.await;
                    report.send(self.note(compacted).await).ok();
                }
            }
        }
        if !appends.is_empty() {
            self.commit(appends).await;
        }
    }

    async fn commit(&mut self, mut batch: Vec<(Box<Append>, Report)>) {
        // Replicas that lock rows in the same order seldom deadlock.
        batch.sort_by(|(a, _), (b, _)| a.record.cmp(&b.record));
        let (began, appends) = (Instant::now(), Vec::from_iter(batch.iter().map(|(append, _)| &**append)));
        let committed = self.try_commit(&appends).await;
        let events =
            |(append, outcome): (&&Append, &Outcome)| outcome.as_ref().map_or(0, |()| 1 + append.earlier.len());
        let stored = committed.as_ref().ok().map(|(outcomes, _)| appends.iter().zip(outcomes).map(events).sum());
        (self.storage.on_commit)(self.location.journal, stored, began.elapsed());
        let (outcomes, cursor) =
            self.note(committed).await.unwrap_or_else(|error| (vec![Err(error); batch.len()], None));

        let mut records = Vec::new();
        for ((append, report), outcome) in batch.into_iter().zip(outcomes) {
            records.extend(append.parts().filter(|_| outcome.is_ok()).map(|part| part.record.clone()));
            report(outcome);
        }
        records.dedup();
        self.announce(records, cursor).await;
    }

    async fn rewrite(&mut self, rewrite: &Rewrite, report: Report) {
        let tag = self.storage.new_tag();
        let committed = async { rewrite::commit(self.connected().await?, rewrite, tag).await }.await;
        match self.note(committed).await {
            Ok((true, cursor)) => {
                report(Ok(()));
                self.announce(vec![rewrite.record.clone()], cursor).await;
            }
            Ok((false, _)) => report(Err(Error::Contended)),
            Err(error) => report(Err(error)),
        }
    }

    /// Wakes the feed's watches and the other replicas.
    async fn announce(&mut self, records: Vec<String>, cursor: Option<Cursor>) {
        let notice = Notice { records, has_facts: cursor.is_some() };
        if let Some(cursor) = cursor {
            self.feed_end.send_replace(cursor);
        }
        if let Some(connection) = self.connection.as_mut().filter(|it| it.is_postgres() && !notice.records.is_empty()) {
            let sent = notify::send(connection, &self.sender, &notice).await;
            self.note(sent).await.ok();
        }
    }

    async fn try_commit(&mut self, batch: &[&Append]) -> Result<(Vec<Outcome>, Option<Cursor>), Error> {
        self.health.admit()?;
        let tag = self.storage.new_tag();
        let connection = self.connected().await?;
        let (outcomes, cursor) = write::commit(connection, batch, tag).await?;
        if outcomes.iter().all(|outcome| matches!(outcome, Err(Error::Contended))) {
            migrate::require_current(connection).await?;
        }
        Ok((outcomes, cursor))
    }

    /// After a failure only a write shows that all is well again, since a full disk can still be read.
    async fn probe(&mut self) {
        if matches!(self.health.admit(), Err(Error::Corrupt(_))) {
            return;
        }
        let must_write = self.health.cannot_write();
        let probe = async {
            let connection = self.connected().await?;
            migrate::require_current(connection).await?;
            for filler in [Some(&[0; PROBE_BYTES][..]), None].into_iter().filter(|_| must_write) {
                connection
                    .execute(sql("UPDATE {j}_format SET probe = $1 WHERE version = $2").bind(filler).bind(FORMAT))
                    .await?;
            }
            Ok(())
        };
        let outcome = probe.await;
        if self.note(outcome).await.is_ok() {
            self.health.bar(None);
        }
    }

    pub(super) async fn connected(&mut self) -> Result<&mut Connection, Error> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => sqlite::for_writing(self.location.connect().await?).await?,
        };
        Ok(self.connection.insert(connection))
    }

    pub(super) async fn disconnect(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.close().await;
        }
    }

    async fn note<T>(&mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        match &outcome {
            Ok(_) => self.health.note_write(None),
            Err(error @ Error::Format { .. }) => self.health.bar(Some(error.clone())),
            Err(error) => {
                self.health.note_write(Some(error));
                self.disconnect().await;
            }
        }
        outcome
    }

    /// Leaves an SQLite journal whole in its one file. All other connections must be closed first.
    pub(super) async fn close(&mut self) {
        if !self.location.is_shared() {
            let checkpoint = async { sqlite::checkpoint(self.connected().await?).await }.await;
            if !matches!(checkpoint, Ok(true)) {
                tracing::warn!("{} still needs its -wal file; keep the two together", self.location);
            }
        }
        self.disconnect().await;
    }
}
