//! Keeps work on large messages off the threads that serve balls.

use std::{any::Any, num::NonZero, sync::LazyLock, thread};

use futures_util::FutureExt;
use tokio::{sync::Semaphore, task};
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use crate::{Caller, admission::Class, context::Context, shutting_down, status::overloaded};

/// Up to this size, the work takes a few milliseconds at the most.
pub(crate) const LIGHT_BYTES: usize = 16 << 10;

/// Beyond this size, the work can take tens of MiB, so no more than two such run at once in a queue.
const HUGE_BYTES: usize = 128 << 10;

static THREADS: LazyLock<u32> = LazyLock::new(|| {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    u32::try_from(cores.div_ceil(2)).unwrap_or(1)
});

/// Below admission's bound on calls, so that heavy ones leave room for the rest.
const MAX_QUEUED: usize = 2_048;

/// Strangers queue apart, so that nobody else waits for them.
static STRANGERS: LazyLock<Queue> = LazyLock::new(Queue::new);
static OTHERS: LazyLock<Queue> = LazyLock::new(Queue::new);

struct Queue {
    places: Semaphore,
    threads: Semaphore,
}

impl Queue {
    fn new() -> Self {
        Self { places: Semaphore::new(MAX_QUEUED), threads: Semaphore::new(*THREADS as usize) }
    }
}

/// Does work whose cost is in step with `bytes`: at once if it is light, or else in its turn, on another thread.
pub async fn run<T: Send + 'static>(
    caller: &Caller,
    bytes: usize,
    work: impl FnOnce() -> Result<T, Status> + Send + 'static,
) -> Result<T, Status> {
    if bytes <= LIGHT_BYTES {
        return work();
    }
    let done = run_in_turn(caller, bytes, Box::new(|| Box::new(work()))).await?;
    done.downcast().map_or_else(|_| Err(shutting_down()), |done| *done)
}

type Done = Box<dyn Any + Send>;

/// It has no type parameter, so that its two tasks are compiled once and not for each kind of work.
async fn run_in_turn(caller: &Caller, bytes: usize, work: Box<dyn FnOnce() -> Done + Send>) -> Result<Done, Status> {
    let queue: &Queue = if Class::from(caller) == Class::Stranger { &STRANGERS } else { &OTHERS };
    let place = queue.places.try_acquire().map_err(|_| overloaded(&format!("{MAX_QUEUED} large messages")))?;
    // In a task of its own, since a caller that is no longer polled would be given the turn and never use it.
    let task = tokio::spawn(async move {
        let turn = queue.threads.acquire_many(if bytes > HUGE_BYTES { THREADS.div_ceil(2) } else { 1 }).await;
        // The turn goes with the work, which runs on even if its caller has gone.
        task::spawn_blocking(move || (work(), turn, place).0).await
    });
    AbortOnDropHandle::new(task).await.flatten().map_err(|_| shutting_down())
}

/// Likewise for a future whose heavy part comes before its first wait. It does its waiting without a thread or a turn.
pub async fn start<T: Send + 'static>(
    caller: &Caller,
    bytes: usize,
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T, Status> {
    let mut work = Context::carry(work).boxed();
    match run(caller, bytes, move || Ok((&mut work).now_or_never().ok_or(work))).await? {
        Ok(done) => Ok(done),
        Err(waiting) => Ok(waiting.await),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tokio::runtime::Handle;

    use super::*;

    #[tokio::test]
    async fn strangers_have_a_bounded_queue_of_their_own_which_none_of_them_can_block() {
        let thread_of = async |caller, bytes| run(&caller, bytes, || Ok(thread::current().id())).await;
        let (gate, mut neglected) = (Arc::new(Semaphore::new(0)), Vec::new());
        for _ in 0..MAX_QUEUED {
            let (gate, runtime) = (gate.clone(), Handle::current());
            let work = move || Ok(runtime.block_on(gate.acquire()).is_ok());
            let mut queued = run(&Caller::Anonymous, usize::MAX, work).boxed();
            assert!((&mut queued).now_or_never().is_none());
            neglected.push(queued);
        }
        assert!(thread_of(Caller::Anonymous, usize::MAX).await.unwrap_err().message().contains("large messages"));
        assert_eq!(thread_of(Caller::Anonymous, LIGHT_BYTES).await.unwrap(), thread::current().id());
        assert_ne!(thread_of(Caller::Staff, LIGHT_BYTES + 1).await.unwrap(), thread::current().id());

        gate.close();
        neglected.pop().unwrap().await.unwrap();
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
