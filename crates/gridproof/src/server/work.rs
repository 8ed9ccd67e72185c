//! The threads on which the server answers questions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gridproof_api::{Host, Interrupt};
use tokio::sync::Semaphore;

/// How many questions are worked on at once. Others wait their turn.
const MAX_RUNNING: usize = 8;

pub struct Workers {
    pub host: Host,
    turns: Arc<Semaphore>,
}

/// Cancels the work when nobody waits for it any more.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new(host: Host) -> Self {
        Self { host, turns: Arc::new(Semaphore::new(MAX_RUNNING)) }
    }

    /// Runs `work` on a thread of its own; `None` if it panicked. Dropping the future fires the host's interrupt.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Host) -> T + Send + 'static) -> Option<T> {
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        let (abandoned, mut host) = (Arc::new(AtomicBool::new(false)), self.host.clone());
        let _waiting = Waiting(abandoned.clone());
        host.interrupt = Interrupt::when(move || abandoned.load(Ordering::Relaxed));
        let worker = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&host)
        });
        worker.await.ok()
    }
}
