//! The one task that writes: it takes what is queued, commits once, and then reports each event.

use std::{
    fs::File,
    time::{Duration, Instant},
};

use boliche_runtime::telemetry::count_commit;
use sqlx::{AnyConnection, Executor};
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};
use tonic::Status;

use super::{Append, database::Place, error, notify, write};

const MAX_QUEUED: usize = 4_096;

/// Each size of batch is a statement of its own, and sqlx keeps a hundred of them prepared.
const MAX_BATCH: usize = 64;

const PROBE_EVERY: Duration = Duration::from_secs(1);

/// An event, and what to do once its fate is known.
pub(crate) struct Queued {
    pub(crate) append: Append,
    pub(crate) then: Box<dyn FnOnce(Outcome) + Send + Sync>,
}

pub(crate) enum Outcome {
    Stored,
    /// Its revision, its request id or its lane is taken.
    Conflict,
    /// It may or may not be stored.
    Failed(Status),
}

pub(super) struct Writer {
    place: Place,
    /// Dropped after any error, since its state is then unknown.
    connection: Option<AnyConnection>,
    healthy: watch::Sender<bool>,
    _lock: Option<File>,
}

impl Writer {
    pub(super) fn start(
        place: Place,
        connection: AnyConnection,
        lock: Option<File>,
    ) -> (mpsc::Sender<Queued>, watch::Receiver<bool>) {
        let ((queue, queued), (healthy, health)) = (mpsc::channel(MAX_QUEUED), watch::channel(true));
        tokio::spawn(Self { place, connection: Some(connection), healthy, _lock: lock }.run(queued));
        (queue, health)
    }

    async fn run(mut self, mut queued: mpsc::Receiver<Queued>) {
        loop {
            let mut batch = Vec::new();
            match timeout(PROBE_EVERY, queued.recv_many(&mut batch, MAX_BATCH)).await {
                Ok(0) => return,
                Ok(_) => self.commit(batch).await,
                Err(_) => self.probe().await,
            }
        }
    }

    async fn commit(&mut self, mut batch: Vec<Queued>) {
        // Replicas that lock rows in the same order seldom deadlock.
        batch.sort_by(|a, b| a.append.record.cmp(&b.append.record));
        let (place, began) = (self.place.clone(), Instant::now());
        let appends: Vec<_> = batch.iter().map(|queued| &queued.append).collect();
        let stored = place.patiently(async { write::commit(&place, self.connected().await?, &appends).await }).await;
        count_commit(place.name, stored.as_ref().ok().map(Vec::len), began.elapsed());
        let stored = self.note(stored);

        for Queued { append, then } in batch {
            then(match &stored {
                Ok(stored) if stored.contains(&append.record) => Outcome::Stored,
                Ok(_) => Outcome::Conflict,
                Err(status) => Outcome::Failed(status.clone()),
            });
        }
        if let (true, Ok(stored)) = (place.is_postgres(), stored) {
            let sent = place.patiently(async { notify::send(&place, self.connected().await?, &stored).await }).await;
            self.note(sent).ok();
        }
    }

    /// After a failure only a write shows that all is well again, since a full disk can still be read.
    async fn probe(&mut self) {
        let place = self.place.clone();
        let healthy = *self.healthy.borrow();
        let probe = place.sql(if healthy { "SELECT version FROM {j}_format" } else { REWRITE_FORMAT });
        let outcome = place.patiently(async { self.connected().await?.execute(probe).await }).await;
        self.note(outcome).ok();
    }

    async fn connected(&mut self) -> sqlx::Result<&mut AnyConnection> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.place.connect().await?,
        };
        Ok(self.connection.insert(connection))
    }

    fn note<T>(&mut self, outcome: sqlx::Result<T>) -> Result<T, Status> {
        match (self.healthy.send_replace(outcome.is_ok()), &outcome) {
            (true, Err(error)) => tracing::error!(%error, "cannot write to {}", self.place),
            (false, Ok(_)) => tracing::info!("can write to {} again", self.place),
            _ => {}
        }
        outcome.map_err(error::status).inspect_err(|_| self.connection = None)
    }
}

/// Changes the row and changes it back, since SQLite does not write a value that is already there.
const REWRITE_FORMAT: &str =
    "BEGIN; UPDATE {j}_format SET version = -version; UPDATE {j}_format SET version = -version; COMMIT";
