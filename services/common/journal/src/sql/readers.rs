//! A pool of connections for reading. sqlx's own pings a connection that it takes back, with no timeout, so a few that
//! have gone silent would use it up.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::{sync::Semaphore, time::timeout};

use super::{
    connection::{Columns, Connection, Reader, Rows, SILENCE_TIMEOUT},
    health::Health,
    location::Location,
    statement::Statement,
};
use crate::error::Error;

#[derive(Clone)]
pub(crate) struct Readers(Arc<Pool>);

struct Pool {
    location: Location,
    health: Arc<Health>,
    size: u8,
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

impl Readers {
    pub(super) fn new(location: Location, health: Arc<Health>) -> Self {
        let size: u8 = if location.is_shared() { 8 } else { 4 };
        Self(Arc::new(Pool {
            location,
            health,
            size,
            permits: Arc::new(Semaphore::new(size.into())),
            idle: Mutex::default(),
        }))
    }

    /// Waits for the reads under way, unless they are on a network, and closes every connection.
    pub(super) async fn close(&self) {
        let pool = &self.0;
        let _all =
            if pool.location.is_shared() { None } else { pool.permits.acquire_many(pool.size.into()).await.ok() };
        pool.permits.close();
        pool.close_idle().await;
    }
}

impl Reader for Readers {
    async fn fetch<T: Columns>(&mut self, statement: Statement) -> Result<Vec<T>, Error> {
        self.0.clone().query(statement).await?.read()
    }
}

impl Pool {
    /// Boxed for the same reason as [`Connection::query`].
    fn query(self: Arc<Self>, statement: Statement) -> BoxFuture<'static, Result<Rows, Error>> {
        Box::pin(self.query_in_turn(statement))
    }

    async fn query_in_turn(self: Arc<Self>, statement: Statement) -> Result<Rows, Error> {
        self.health.admit()?;
        let permit = timeout(SILENCE_TIMEOUT, self.permits.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| sqlx::Error::PoolTimedOut)?.map_err(|_| Error::Stopping)?;
        // In a task, so that a caller who hangs up does not cost a connection.
        let read = tokio::spawn(async move {
            let rows = self.fetch(&statement).await;
            self.health.note_read(rows.as_ref().err().filter(|error| !matches!(error, Error::Damaged(_))));
            drop(permit);
            rows
        });
        read.await.unwrap_or(Err(Error::Stopping))
    }

    async fn fetch(&self, statement: &Statement) -> Result<Rows, Error> {
        let idle = self.idle.lock().pop();
        if let Some(connection) = idle {
            match self.fetch_on(connection, statement).await {
                // Whatever broke one idle connection has most likely broken them all.
                Err(Error::Database(_)) => self.close_idle().await,
                outcome => return outcome,
            }
        }
        self.fetch_on(self.location.connect().await?, statement).await
    }

    async fn fetch_on(&self, mut connection: Connection, statement: &Statement) -> Result<Rows, Error> {
        let rows = connection.query(statement).await;
        match rows {
            Ok(_) => self.idle.lock().push(connection),
            Err(_) => connection.close().await,
        }
        rows
    }

    async fn close_idle(&self) {
        let idle = std::mem::take(&mut *self.idle.lock());
        for connection in idle {
            connection.close().await;
        }
    }
}
