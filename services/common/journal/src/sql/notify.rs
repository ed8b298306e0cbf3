//! How replicas on PostgreSQL wake each other. A notification can be lost, so it is never more than a hint.

use std::sync::LazyLock;

use sqlx::{AnyConnection, postgres::PgListener};
use uuid::Uuid;

use super::{Journal, database::Place};

/// Begins this process's notifications, so that it can pass over them.
static SENDER: LazyLock<String> = LazyLock::new(|| Uuid::new_v4().to_string());

/// Sent after the commit, because `NOTIFY` holds a global lock until its transaction ends.
pub(super) async fn send(place: &Place, connection: &mut AnyConnection, records: &[String]) -> sqlx::Result<()> {
    let notify = sqlx::query(place.sql("SELECT 1 FROM pg_notify('boliche_{j}', $1)"));
    notify.bind(format!("{} {}", *SENDER, records.join(" "))).execute(connection).await.map(drop)
}

/// Hears which records other replicas have changed.
pub(crate) struct Listener(PgListener);

impl Journal {
    pub(crate) async fn listen(&self) -> Option<Listener> {
        let listen = async {
            let mut listener = PgListener::connect(&self.place.url).await?;
            listener.eager_reconnect(false);
            listener.listen(&self.place.sql("boliche_{j}").0).await?;
            Ok(Listener(listener))
        };
        self.place.patiently(listen).await.ok()
    }
}

impl Listener {
    /// `None` means that the connection is lost, and notifications with it.
    pub(crate) async fn changed(&mut self) -> Option<Vec<String>> {
        let notification = self.0.try_recv().await.ok()??;
        let mut words = notification.payload().split_whitespace();
        Some(if words.next() == Some(&SENDER) { Vec::new() } else { words.map(str::to_owned).collect() })
    }
}
