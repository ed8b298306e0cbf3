//! A journal that a server has open: its readers, and the queue to its writer.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot, watch};

use super::{
    consumed::Advance,
    health::Health,
    location::Location,
    notify::Listener,
    readers::Readers,
    rewrite::Rewrite,
    start,
    write::{Append, Outcome},
    writer::{Job, Report, Writer},
};
use crate::{
    error::{Error, StorageError},
    feed::Cursor,
    figures::Consumers,
    journal::Journal,
    storage::Storage,
};

const MAX_QUEUED: usize = 4_096;

pub(crate) struct EventLog {
    location: Location,
    health: Arc<Health>,
    readers: Readers,
    queue: mpsc::Sender<Job>,
    sender: String,
    /// The latest fact that this process knows of.
    pub(crate) feed_end: watch::Sender<Cursor>,
    pub(crate) consumers: Consumers,
}

impl EventLog {
    /// Returns once the journal is ready, or has to be waited for. Until it is ready, all work is refused.
    pub(crate) fn open(storage: &Storage, journal: Journal) -> BoxFuture<'_, Result<Self, StorageError>> {
        // Boxed, so that the writer and the upgrades are compiled here and not again in each service.
        Box::pin(Self::start(storage, journal))
    }

    async fn start(storage: &Storage, journal: Journal) -> Result<Self, StorageError> {
        let location = Location::new(&storage.database, journal.name)?;
        let lock = start::take_file(&location).await?;
        let health = Arc::new(Health::new(location.clone()));
        let readers = Readers::new(location.clone(), health.clone(), &storage.postgres_readers);
        let (queue, jobs) = mpsc::channel(MAX_QUEUED);
        let (feed_end, consumers) = Default::default();
        let log = Self { location, health, readers, queue, sender: storage.new_id(), feed_end, consumers };

        let mut writer = Writer {
            location: log.location.clone(),
            storage: storage.clone(),
            health: log.health.clone(),
            feed_end: log.feed_end.clone(),
            sender: log.sender.clone(),
            connection: None,
        };
        let (readers, (begun, has_begun)) = (log.readers.clone(), oneshot::channel());
        storage.tasks.spawn(async move {
            if start::prepare(&mut writer, &journal, begun).await {
                let verifying = start::verify_large_file(
                    writer.location.clone(),
                    writer.health.clone(),
                    writer.storage.closing.clone(),
                );
                tokio::join!(writer.run(jobs), verifying);
                readers.close().await;
                writer.close().await;
            }
            writer.disconnect().await;
            drop(lock);
        });
        has_begun.await.map_or(Ok(log), Err)
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.location.is_shared()
    }

    /// True while the database can be read and written.
    pub(crate) fn health(&self) -> watch::Receiver<bool> {
        self.health.watch()
    }

    /// Refuses work that is sure to fail, or that memory could answer wrongly.
    pub(crate) fn admit(&self) -> Result<(), Error> {
        self.health.admit()
    }

    pub(crate) fn reader(&self) -> Readers {
        self.readers.clone()
    }

    pub(crate) fn listen(&self) -> BoxFuture<'_, Option<Listener>> {
        Box::pin(Listener::connect(&self.location, &self.sender))
    }

    /// Stores an event. Once it is queued, `then` hears of its fate even if the caller goes away.
    pub(crate) async fn append(&self, append: Append, then: impl FnOnce(&Outcome) + Send + Sync + 'static) -> Outcome {
        self.write(|report| Job::Append(Box::new(append), report), then).await
    }

    /// The same for a rewrite.
    pub(crate) async fn rewrite(
        &self,
        rewrite: Rewrite,
        then: impl FnOnce(&Outcome) + Send + Sync + 'static,
    ) -> Outcome {
        self.write(|report| Job::Rewrite(Box::new(rewrite), report), then).await
    }

    /// Only for SQLite. False if another program's read is in the way.
    pub(crate) async fn compact(&self) -> Result<bool, Error> {
        let (report, reported) = oneshot::channel();
        self.submit(Job::Compact(report), reported).await
    }

    async fn write(
        &self,
        job: impl FnOnce(Report) -> Job,
        then: impl FnOnce(&Outcome) + Send + Sync + 'static,
    ) -> Outcome {
        let (report, reported) = oneshot::channel();
        let report = move |outcome| {
            then(&outcome);
            report.send(outcome).ok();
        };
        self.submit(job(Box::new(report)), reported).await
    }

    /// Stores a consumer's step. False if another replica has moved its cursor.
    pub(crate) async fn advance(&self, step: Advance) -> Result<bool, Error> {
        let (report, reported) = oneshot::channel();
        self.submit(Job::Advance(step, report), reported).await
    }

    async fn submit<T>(&self, job: Job, reported: oneshot::Receiver<Result<T, Error>>) -> Result<T, Error> {
        self.admit()?;
        self.queue.send(job).await.map_err(|_| Error::Stopping)?;
        reported.await.unwrap_or(Err(Error::Stopping))
    }
}
