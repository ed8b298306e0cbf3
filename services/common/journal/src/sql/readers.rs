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

/// With a writer and a listener for each of five journals, a whole venue then fits PgBouncer's default pool of 20.
const MAX_CONNECTIONS: usize = 10;

#[derive(Clone)]
pub(crate) struct Readers(Arc<Pool>);

struct Pool {
    location: Location,
    health: Arc<Health>,
    /// How many reads this journal may have under way. One whose tables are locked leaves connections for the others.
    size: u8,
    permits: Arc<Semaphore>,
    connections: Arc<ReadConnections>,
}

/// The connections that read one database. On PostgreSQL, all the journals of a process share them.
pub(crate) struct ReadConnections {
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

impl Default for ReadConnections {
    fn default() -> Self {
        Self { permits: Arc::new(Semaphore::new(MAX_CONNECTIONS)), idle: Mutex::default() }
    }
}

impl Readers {
    pub(super) fn new(location: Location, health: Arc<Health>, on_postgres: &Arc<ReadConnections>) -> Self {
        let (size, connections) = if location.is_shared() { (8, on_postgres.clone()) } else { (4, Arc::default()) };
        Self(Arc::new(Pool { location, health, size, permits: Arc::new(Semaphore::new(size.into())), connections }))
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
        let turn = async {
            let own = self.permits.clone().acquire_owned().await.ok()?;
            Some((own, self.connections.permits.clone().acquire_owned().await.ok()?))
        };
        let permits = timeout(SILENCE_TIMEOUT, turn).await.map_err(|_| sqlx::Error::PoolTimedOut)?;
        let permits = permits.ok_or(Error::Stopping)?;
        // In a task, so that a caller who hangs up does not cost a connection.
        let read = tokio::spawn(async move {
            let rows = self.fetch(&statement).await;
            self.health.note_read(rows.as_ref().err().filter(|error| !matches!(error, Error::Damaged(_))));
            drop(permits);
            rows
        });
        read.await.unwrap_or(Err(Error::Stopping))
    }

    async fn fetch(&self, statement: &Statement) -> Result<Rows, Error> {
        let idle = self.connections.idle.lock().pop();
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
        connection.switch_to(self.location.journal);
        let rows = connection.query(statement).await;
        match rows {
            Ok(_) => self.connections.idle.lock().push(connection),
            Err(_) => connection.close().await,
        }
        rows
    }

    async fn close_idle(&self) {
        let idle = std::mem::take(&mut *self.connections.idle.lock());
        for connection in idle {
            connection.close().await;
        }
    }
}
