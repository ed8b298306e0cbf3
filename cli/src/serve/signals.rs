//! The signals that a server answers. Each is listened for from the call on, so that none is lost during start-up.

use std::{io, sync::mpsc};

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

#[cfg(unix)]
pub(super) fn stop() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
pub(super) fn stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// A message for SIGHUP, of which one at the most is kept waiting. The signal then no longer ends the process.
pub(super) fn hang_ups() -> io::Result<mpsc::Receiver<()>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    #[cfg(unix)]
    let mut hang_up = signal(SignalKind::hangup())?;
    tokio::spawn(async move {
        #[cfg(unix)]
        while hang_up.recv().await.is_some() {
            sender.try_send(()).ok();
        }
        std::future::pending::<()>().await;
        drop(sender);
    });
    Ok(receiver)
}
