//! The journals' figures as metrics. Neither the journal nor the runtime knows of the other.

use boliche_journal::{Figures, Storage};
use boliche_runtime::telemetry::{Reading, measure};

pub(crate) fn measure_journals(storage: Storage) {
    measure(move || {
        let storage = storage.clone();
        async move { storage.figures().await.into_iter().flat_map(readings).collect() }
    });
}

fn readings(Figures { journal, is_up, bytes, feed_position, consumers }: Figures) -> Vec<Reading> {
    let mut all = Vec::new();
    let mut add = |name, help, consumer: Option<&str>, value: Option<i64>| {
        let labels = [("journal", journal)].into_iter().chain(consumer.map(|consumer| ("consumer", consumer)));
        let labels = labels.map(|(label, value)| (label, value.to_owned())).collect();
        all.extend(value.map(|value| Reading { name, help, labels, value }));
    };
    add("database_up", "1 while the journal can be read and written", None, Some(is_up.into()));
    add("database_bytes", "The size of the journal's tables and indexes", None, bytes);
    add("feed_position", "The entries in the journal's feed", None, feed_position);
    for (name, progress) in consumers {
        let lag = progress.lag().as_secs().try_into().ok();
        add("consumer_position", "The entries of its feed that a consumer has applied", Some(name), progress.position);
        add("consumer_lag_seconds", "The time since a consumer last had all of its feed", Some(name), lag);
    }
    all
}
