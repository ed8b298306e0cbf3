//! Whether a journal can be used, from what its reads and writes run into. Each change is logged once.

use parking_lot::Mutex;
use tokio::sync::watch;

use super::location::Location;
use crate::error::Error;

pub(super) struct Health {
    location: Location,
    troubles: Mutex<Troubles>,
    healthy: watch::Sender<bool>,
}

#[derive(Default)]
struct Troubles {
    /// Why nothing is even tried: the journal is starting or stopping, or has another format, or a corrupt file.
    barred: Option<Error>,
    reading: bool,
    writing: bool,
}

impl Health {
    pub(super) fn new(location: Location) -> Self {
        let troubles = Mutex::new(Troubles { barred: Some(Error::Starting), ..Troubles::default() });
        Self { location, troubles, healthy: watch::Sender::new(false) }
    }

    pub(super) fn watch(&self) -> watch::Receiver<bool> {
        self.healthy.subscribe()
    }

    pub(super) fn admit(&self) -> Result<(), Error> {
        self.troubles.lock().barred.clone().map_or(Ok(()), Err)
    }

    pub(super) fn cannot_write(&self) -> bool {
        self.troubles.lock().writing
    }

    /// Bars all work, or with `None` allows it again. A corrupt file stays barred, since writing would spread the damage.
    pub(super) fn bar(&self, reason: Option<Error>) {
        self.update(|troubles| match (&troubles.barred, &reason) {
            (Some(Error::Corrupt(_)), _) => {}
            (None, Some(error @ (Error::Corrupt(_) | Error::Format { .. }))) => {
                tracing::error!("{}", self.location.error(error));
                troubles.barred = reason;
            }
            _ => troubles.barred = reason,
        });
    }

    pub(super) fn note_read(&self, failure: Option<&Error>) {
        self.note("read", |troubles| &mut troubles.reading, failure);
    }

    pub(super) fn note_write(&self, failure: Option<&Error>) {
        self.note("write to", |troubles| &mut troubles.writing, failure);
    }

    fn note(&self, verb: &str, trouble: fn(&mut Troubles) -> &mut bool, failure: Option<&Error>) {
        if matches!(failure, Some(Error::Corrupt(_))) && !self.location.is_shared() {
            return self.bar(failure.cloned());
        }
        self.update(|troubles| match (std::mem::replace(trouble(troubles), failure.is_some()), failure) {
            (false, Some(error)) => tracing::error!(%error, "cannot {verb} {}", self.location),
            (true, None) => tracing::info!("can {verb} {} again", self.location),
            _ => {}
        });
    }

    fn update(&self, change: impl FnOnce(&mut Troubles)) {
        let mut troubles = self.troubles.lock();
        change(&mut troubles);
        // Only a shared journal is read every second, which is what would end a trouble with reading.
        let is_troubled = troubles.writing || (troubles.reading && self.location.is_shared());
        let now = troubles.barred.is_none() && !is_troubled;
        self.healthy.send_if_modified(|healthy| std::mem::replace(healthy, now) != now);
    }
}
