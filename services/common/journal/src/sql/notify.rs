//! How replicas on PostgreSQL wake each other. A notification can be lost, so it is never more than a hint.

use std::time::Duration;

use sqlx::{
    Executor,
    postgres::{PgListener, PgPoolOptions},
};
use tokio::time::timeout;

use super::{
    connection::{Connection, SILENCE_TIMEOUT, unless_silent},
    location::Location,
    statement::sql,
};
use crate::error::Error;

/// Channels belong to the whole database, so the name must say which schema is meant.
const CHANNEL: &str = "'boliche_' || md5(current_schema() || '.{j}')";

/// Stands among the ids of a notification when its commit had facts.
const FACTS: &str = "+";

/// How long a listener may hear nothing before it tests its connection.
const PING_AFTER: Duration = Duration::from_secs(5);

/// What another replica has committed.
#[derive(Default)]
pub(crate) struct Notice {
    pub(crate) records: Vec<String>,
    pub(crate) has_facts: bool,
}

/// Sent after the commit, because `NOTIFY` holds a global lock until its transaction ends.
pub(super) async fn send(connection: &mut Connection, sender: &str, notice: &Notice) -> Result<(), Error> {
    let payload = format!("{sender} {} {}", notice.records.join(" "), if notice.has_facts { FACTS } else { "" });
    connection.execute(sql(format!("SELECT 1 FROM pg_notify({CHANNEL}, $1)")).bind(&*payload)).await
}

/// Hears what other replicas commit.
pub(crate) struct Listener {
    inner: PgListener,
    listen: String,
    /// This process, whose own notifications are passed over.
    sender: String,
}

impl Listener {
    pub(super) async fn connect(location: &Location, sender: &str) -> Option<Self> {
        let options = location.hosts()?.current()?.clone();
        let connect = async {
            let pool = PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None);
            let mut inner = PgListener::connect_with(&pool.connect_lazy_with(options)).await?;
            inner.eager_reconnect(false);
            let select = sqlx::AssertSqlSafe(format!("SELECT {CHANNEL}").replace("{j}", location.journal));
            let channel: String = sqlx::query_scalar(select).fetch_one(&mut inner).await?;
            inner.listen(&channel).await?;
            Ok(Self { inner, listen: format!("LISTEN {channel}"), sender: sender.to_owned() })
        };
        unless_silent(SILENCE_TIMEOUT, connect).await.ok()
    }

    /// `None` means that the connection is lost or silent, and notifications may have been missed.
    pub(crate) async fn next(&mut self) -> Option<Notice> {
        loop {
            let Ok(received) = timeout(PING_AFTER, self.inner.try_recv()).await else {
                // Listening twice changes nothing, and shows an operator what the connection is for.
                let ping = self.inner.execute(sqlx::AssertSqlSafe(self.listen.clone()));
                unless_silent(SILENCE_TIMEOUT, ping).await.ok()?;
                continue;
            };
            let notification = received.ok()??;
            let mut words = notification.payload().split_whitespace();
            if words.next() != Some(&self.sender) {
                let (marks, records): (Vec<_>, _) = words.map(str::to_owned).partition(|word| word == FACTS);
                return Some(Notice { records, has_facts: !marks.is_empty() });
            }
        }
    }
}
