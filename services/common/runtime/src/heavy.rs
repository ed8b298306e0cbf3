//! Keeps work on large messages off the threads that serve balls.

use std::{num::NonZero, sync::LazyLock, thread};

use futures_util::FutureExt;
use tokio::{sync::Semaphore, task};
use tonic::Status;

use crate::{Caller, shutting_down};

/// Up to this size, the work takes a few milliseconds at the most.
pub(crate) const LIGHT_BYTES: usize = 16 << 10;

/// Beyond this size, the work can take tens of MiB, so no more than two such run at once in a queue.
const HUGE_BYTES: usize = 128 << 10;

static THREADS: LazyLock<u32> = LazyLock::new(|| {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    u32::try_from(cores.div_ceil(2)).unwrap_or(1)
});

/// Strangers queue apart, so that nobody else waits for them. Admission bounds the length of both queues.
static STRANGERS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(*THREADS as usize));
static OTHERS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(*THREADS as usize));

/// Does work whose cost is in step with `bytes`: at once if it is light, or else in its turn, on another thread.
pub async fn run<T: Send + 'static>(
    caller: &Caller,
    bytes: usize,
    work: impl FnOnce() -> Result<T, Status> + Send + 'static,
) -> Result<T, Status> {
    if bytes <= LIGHT_BYTES {
        return work();
    }
    let queue: &Semaphore = if *caller == Caller::Anonymous { &STRANGERS } else { &OTHERS };
    let turn = queue.acquire_many(if bytes > HUGE_BYTES { THREADS.div_ceil(2) } else { 1 }).await;
    // The turn goes with the work, which runs on even if its caller has gone.
    let outcome = task::spawn_blocking(move || (work(), turn).0).await;
    outcome.unwrap_or_else(|_| Err(shutting_down()))
}

/// Likewise for a future whose heavy part comes before its first wait. It does its waiting without a thread or a turn.
pub async fn start<T: Send + 'static>(
    caller: &Caller,
    bytes: usize,
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T, Status> {
    let mut work = work.boxed();
    match run(caller, bytes, move || Ok((&mut work).now_or_never().ok_or(work))).await? {
        Ok(done) => Ok(done),
        Err(waiting) => Ok(waiting.await),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn only_heavy_work_leaves_the_thread_and_a_strangers_holds_up_no_other() {
        let thread_of =
            |caller, bytes| async move { run(&caller, bytes, || Ok(thread::current().id())).await.unwrap() };
        let mut releases = Vec::new();
        for _ in 0..*THREADS {
            let (release, released) = mpsc::channel::<()>();
            releases.push(release);
            assert!(run(&Caller::Anonymous, LIGHT_BYTES + 1, move || Ok(released.recv())).now_or_never().is_none());
        }
        assert_eq!(STRANGERS.available_permits(), 0);
        assert_eq!(thread_of(Caller::Anonymous, LIGHT_BYTES).await, thread::current().id());
        assert_ne!(thread_of(Caller::Staff, LIGHT_BYTES + 1).await, thread::current().id());
    }

    #[tokio::test]
    async fn heavy_work_can_wait_for_more_of_its_kind() {
        let mut work = async { 7 }.boxed();
        for _ in 0..4 {
            work = async { start(&Caller::Staff, usize::MAX, work).await.unwrap() }.boxed();
        }
        assert_eq!(work.await, 7);
    }
}
