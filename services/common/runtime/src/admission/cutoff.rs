//! Ends a request from outside.
//!
//! A reply that is not being read is not polled either, so it cannot end itself. Its task is dropped instead, which
//! resets the stream on HTTP/2, and closes the connection on HTTP/1, where the two have one task.

use std::{
    future::poll_fn,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::Poll,
    time::Duration,
};

use futures_util::{FutureExt, task::AtomicWaker};
use parking_lot::Mutex;
use tokio::{
    task::yield_now,
    time::{Instant, sleep_until},
};

tokio::task_local! {
    static CURRENT: Arc<Cutoff>;
}

/// The means to end one task, and whether that task is only waiting for its caller.
#[derive(Default)]
pub(crate) struct Cutoff {
    cut: AtomicBool,
    task: AtomicWaker,
    wait: Mutex<Option<Wait>>,
}

#[derive(Clone, Copy)]
struct Wait {
    since: Instant,
    limit: Option<Duration>,
}

impl Cutoff {
    /// Runs `task` to its end, or until it is cut off.
    pub(crate) async fn supervise(self: Arc<Self>, task: impl Future) {
        let cut = async {
            self.until_cut().await;
            // The task is polled once more, so that it can say why it ends, if its caller is listening.
            yield_now().await;
        };
        tokio::select! { biased; _ = CURRENT.scope(self.clone(), task) => {}, () = cut => {} }
    }

    /// That of the task which calls.
    pub(super) fn current() -> Arc<Self> {
        CURRENT.try_with(Arc::clone).unwrap_or_default()
    }

    pub(super) fn cut(&self) {
        self.cut.store(true, Ordering::Release);
        self.task.wake();
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut.load(Ordering::Acquire)
    }

    /// Notes that it is the caller's turn, from now, and for how long at the most. Only the task itself may call this.
    pub(super) fn wait_for_caller(&self, limit: Option<Duration>) {
        *self.wait.lock() = Some(Wait { since: Instant::now(), limit });
    }

    pub(super) fn stop_waiting(&self) {
        *self.wait.lock() = None;
    }

    /// How long it has been the caller's turn, if it is.
    pub(super) fn waited(&self) -> Option<Duration> {
        self.wait.lock().map(|wait| wait.since.elapsed())
    }

    /// Polled after the task, so it sees each new limit without being woken. Most requests never need the timer.
    async fn until_cut(&self) {
        let mut timer = None;
        poll_fn(|cx| {
            self.task.register(cx.waker());
            if self.is_cut() {
                return Poll::Ready(());
            }
            let Some(Wait { since, limit: Some(limit) }) = *self.wait.lock() else { return Poll::Pending };
            let timer = timer.get_or_insert_with(|| Box::pin(sleep_until(since + limit)));
            timer.as_mut().reset(since + limit);
            timer.poll_unpin(cx)
        })
        .await;
    }
}

/// Gives each HTTP/2 stream a task that can be cut off.
#[derive(Clone)]
pub(crate) struct Spawner;

impl<F: Future<Output: Send> + Send + 'static> hyper::rt::Executor<F> for Spawner {
    fn execute(&self, stream: F) {
        // Boxed, or each wrapper would hold a copy of its size.
        tokio::spawn(Arc::<Cutoff>::default().supervise(Box::pin(stream)));
    }
}
