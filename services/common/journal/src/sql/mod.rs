//! All the SQL. One text serves SQLite and PostgreSQL; where they differ, it is said in `database.rs`.

mod care;
mod database;
mod error;
mod notify;
mod read;
mod write;
mod writer;

use sqlx::{AnyPool, AssertSqlSafe};
use tokio::sync::{mpsc, watch};

pub use self::{
    care::{backup, copy},
    database::Database,
    error::Error,
};
use self::{database::Place, writer::Writer};
pub(crate) use self::{
    write::Append,
    writer::{Outcome, Queued},
};

/// One service's events, and the tables derived from them.
pub(crate) struct Journal {
    place: Place,
    readers: AnyPool,
    queue: mpsc::Sender<Queued>,
    health: watch::Receiver<bool>,
}

impl Journal {
    /// Creates the tables if they are not there, and refuses those of a later release.
    pub(crate) async fn open(database: &Database, name: &'static str) -> Result<Self, Error> {
        let place = Place::new(database, name)?;
        let lock = place.lock()?;
        let connection = place.prepare().await?;
        let readers = place.readers()?;
        let (queue, health) = Writer::start(place.clone(), connection, lock);
        Ok(Self { place, readers, queue, health })
    }

    /// Whether other processes may write too, so that memory is only a cache.
    pub(crate) fn is_shared(&self) -> bool {
        self.place.is_postgres()
    }

    /// True while the database can be written.
    pub(crate) fn health(&self) -> watch::Receiver<bool> {
        self.health.clone()
    }

    /// Queues an event. From then on it is committed and reported, even if the caller goes away.
    pub(crate) async fn append(&self, queued: Queued) {
        self.queue.send(queued).await.ok();
    }
}

/// SQL put together from this module's own text. Values are always bound.
type Sql = AssertSqlSafe<String>;

/// `($1, $2), ($3, $4)` for two rows of two columns.
fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row: usize| (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>();
    (0..rows).map(|index| format!("({})", row(index).join(", "))).collect::<Vec<_>>().join(", ")
}

/// Neither database notices a flipped bit inside a value, which here could be a wrong score.
fn checksum(payload: &[u8]) -> i64 {
    crc32fast::hash(payload).into()
}
