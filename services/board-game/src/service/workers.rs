//! Reads files off the async workers, and no more of them at once than there are cores.

use std::{num::NonZero, sync::Arc, thread};

use boliche_runtime::shutting_down;
use tokio::{sync::Semaphore, task};
use tonic::Status;

pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(thread::available_parallelism().map_or(1, NonZero::get))))
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Status> + Send + 'static,
    ) -> Result<T, Status> {
        let permit = self.0.clone().acquire_owned().await;
        // The permit goes with the work, which runs on even if its caller has gone.
        let task = task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        task.await.unwrap_or_else(|_| Err(shutting_down()))
    }
}
