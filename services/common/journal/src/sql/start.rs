//! Gets a journal ready for a server: refuses what is unsafe to use, and waits for what may still come.

use std::{fs::File, sync::Arc, time::Duration};

use tokio::{sync::oneshot, time::sleep};
use tokio_util::sync::CancellationToken;

use super::{FORMAT, health::Health, location::Location, migrate, postgres, sqlite, writer::Writer};
use crate::{
    error::{Error, StorageError},
    files::{self, Staged},
    journal::Journal,
};

const RETRY_EVERY: Duration = Duration::from_secs(1);

/// A larger file is verified while the server runs, so that starting does not slow down as history grows.
const MAX_BYTES_VERIFIED_AT_START: u64 = 16 << 20;

fn is_large(location: &Location) -> bool {
    location.file().and_then(|file| file.metadata().ok()).is_some_and(|file| file.len() > MAX_BYTES_VERIFIED_AT_START)
}

/// Locks an SQLite file against other processes, creates it if the venue is new, and refuses it if it is not whole.
pub(super) async fn take_file(location: &Location) -> Result<Option<File>, StorageError> {
    let Some(file) = location.file() else { return Ok(None) };
    let lock = files::lock(file)?;
    files::inspect(file)?;
    if !file.exists() {
        // It appears only with its tables, so a file that has none is never mistaken for a new venue.
        let staged = Staged::beside(file)?;
        let created = Location::of_file(staged.path(), location.journal).with_connection(migrate::create).await;
        created.map_err(|error| location.error(error))?;
        staged.persist()?;
    }
    files::make_private(file);
    let verified = location.with_connection(async |connection| {
        migrate::existing_format(connection).await?;
        if !is_large(location) {
            sqlite::verify_pages(connection, CancellationToken::new()).await?;
        }
        sqlite::use_wal(connection).await
    });
    verified.await.map(|()| Some(lock)).map_err(|error| location.error(error))
}

/// Does what [`take_file`] has left for later.
pub(super) async fn verify_large_file(location: Location, health: Arc<Health>, stop: CancellationToken) {
    if !is_large(&location) {
        return;
    }
    let Ok(mut connection) = location.connect().await else { return };
    if let Err(error @ Error::Corrupt(_)) = sqlite::verify_pages(&mut connection, stop).await {
        health.bar(Some(error));
    }
    connection.close().await;
}

/// Connects and upgrades, for as long as it takes. False if that cannot succeed, or the storage closes first.
///
/// `begun` gets an error that comes at once. It is dropped when the journal is ready, or will take a while; an error after
/// that goes to the storage.
pub(super) async fn prepare(writer: &mut Writer, journal: &Journal, begun: oneshot::Sender<StorageError>) -> bool {
    let (storage, mut begun) = (writer.storage.clone(), Some(begun));
    match storage.closing.run_until_cancelled(keep_trying(writer, journal, &mut begun)).await {
        Some(Ok(())) => {
            writer.health.bar(None);
            return true;
        }
        Some(Err(error)) => match begun {
            Some(begun) => drop(begun.send(writer.location.error(error))),
            None => drop(storage.failure.send_replace(Some(writer.location.error(error)))),
        },
        None => {}
    }
    false
}

async fn keep_trying(
    writer: &mut Writer,
    journal: &Journal,
    begun: &mut Option<oneshot::Sender<StorageError>>,
) -> Result<(), Error> {
    let (name, mut announced, mut reported) = (journal.name, false, None);
    loop {
        let progress = |done, total| {
            *begun = None;
            tracing::info!("upgrading: {done} of {total} {name}s are done");
        };
        let tag = writer.storage.new_tag();
        let attempt = async {
            let connection = writer.connected().await?;
            let found = migrate::format(connection).await?;
            if (1..FORMAT).contains(&found) && !std::mem::replace(&mut announced, true) {
                tracing::info!("upgrading the {name}s from format {found} to {FORMAT}");
            }
            migrate::upgrade(connection, journal, tag, progress).await
        };
        let error = match attempt.await {
            Ok(()) if !announced && reported.is_none() => return Ok(()),
            Ok(()) => {
                tracing::info!("the {name}s are ready, in format {FORMAT}");
                return Ok(());
            }
            Err(error) => error,
        };
        // This also rolls back an upgrade that had begun, so that no lock is held while waiting.
        writer.disconnect().await;
        let awaited = match &error {
            Error::Dependency(_) => format!("another service, to upgrade the {name}s"),
            _ if writer.location.is_shared() && postgres::may_pass(&error) => writer.location.to_string(),
            _ => return Err(error),
        };
        let cause = error.to_string();
        if reported.as_ref() != Some(&cause) {
            tracing::warn!("waiting for {awaited}: {cause}{}", postgres::advice(&cause));
        }
        (reported, *begun) = (Some(cause), None);
        sleep(RETRY_EVERY).await;
    }
}
