//! How the journals of a process are doing, for its metrics.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
    time::Duration,
};

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::time::{Instant, timeout};

use crate::{
    feed::{Cursor, WATCH_PAGE_SIZE},
    sql::{EventLog, facts, size},
    storage::Storage,
};

/// A silent database must not hold back the figure that says so.
const READ_TIMEOUT: Duration = Duration::from_secs(1);

/// One journal at one moment. A figure that the database did not give is `None`.
pub struct Figures {
    /// The journal's name.
    pub journal: &'static str,
    /// It can be read and written.
    pub is_up: bool,
    /// The size of its tables and indexes.
    pub bytes: Option<i64>,
    /// The number of facts in its feed.
    pub feed_position: Option<i64>,
    /// Those of its consumers that are following a feed, by name.
    pub consumers: BTreeMap<&'static str, Progress>,
}

/// How far a consumer has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The number of facts that it has applied; `None` until its cursor has been read.
    pub position: Option<i64>,
    /// `None` while it has applied all that there is, and is waiting for more.
    behind_since: Option<Instant>,
}

/// The journals that a storage has opened.
pub(crate) type Journals = Arc<Mutex<Vec<(&'static str, Weak<EventLog>)>>>;

/// The progress of one journal's consumers.
#[derive(Default)]
pub(crate) struct Consumers(Mutex<BTreeMap<&'static str, Progress>>);

impl Storage {
    /// The figures of each open journal.
    pub async fn figures(&self) -> Vec<Figures> {
        let open = Vec::from_iter(self.journals.lock().iter().filter_map(|(name, log)| Some((*name, log.upgrade()?))));
        join_all(open.into_iter().map(|(journal, log)| figures(journal, log))).await
    }
}

async fn figures(journal: &'static str, log: Arc<EventLog>) -> Figures {
    let read = async {
        let bytes = size::bytes(&mut log.reader(), log.is_shared()).await.ok()?;
        Some((bytes, facts::latest(&mut log.reader(), Cursor::default()).await.ok()?.0.position))
    };
    let (bytes, feed_position) = timeout(READ_TIMEOUT, read).await.ok().flatten().unzip();
    let (is_up, consumers) = (*log.health().borrow(), log.consumers.0.lock().clone());
    Figures { journal, is_up, bytes, feed_position, consumers }
}

impl Progress {
    /// How long ago it last had all of its feed.
    pub fn lag(&self) -> Duration {
        self.behind_since.map(|since| since.elapsed()).unwrap_or_default()
    }
}

impl Consumers {
    /// It has a page to store, or has lost its feed and cannot know what it misses.
    pub(crate) fn fall_behind(&self, name: &'static str) {
        self.0.lock().entry(name).or_default().behind_since.get_or_insert_with(Instant::now);
    }

    pub(crate) fn start_at(&self, name: &'static str, cursor: &str) {
        self.0.lock().entry(name).or_default().position = Some(position(cursor));
    }

    /// It has applied a page. One that is not full was the feed's last.
    pub(crate) fn reach(&self, name: &'static str, cursor: &str) {
        let (mut all, reached) = (self.0.lock(), position(cursor));
        let progress = all.entry(name).or_default();
        if reached.saturating_sub(progress.position.replace(reached).unwrap_or_default()) < WATCH_PAGE_SIZE.into() {
            progress.behind_since = None;
        }
    }
}

/// A consumer may put words of its own before the feed's cursor.
fn position(cursor: &str) -> i64 {
    cursor.rsplit(' ').next().and_then(|last| last.parse::<Cursor>().ok()).unwrap_or_default().position
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_consumer_is_behind_from_its_first_trouble_until_a_page_is_not_full() {
        let consumers = Consumers::default();
        let progress = || consumers.0.lock()["games"];
        consumers.fall_behind("games");
        let since = progress().behind_since;
        consumers.start_at("games", "UTC 7-1f");
        consumers.fall_behind("games");
        consumers.reach("games", "UTC 507-2e");
        assert!(since.is_some() && progress().behind_since == since);

        consumers.reach("games", "UTC 1006-3d");
        assert_eq!((progress().position, progress().lag()), (Some(1006), Duration::ZERO));
    }
}
