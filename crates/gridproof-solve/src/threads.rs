//! The one way in which work is spread over threads. None outlives the call.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Stop;

/// Runs `own` here, and `help` on so many further threads. One that the system refuses is done without.
pub fn with_helpers<R>(helpers: usize, help: impl Fn() + Sync, own: impl FnOnce() -> R) -> R {
    std::thread::scope(|scope| {
        (0..helpers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, &help)));
        own()
    })
}

/// Works on each item, on up to so many threads, of which the caller's is one. The results are in the items' order.
pub fn map<T, R: Send>(threads: usize, items: impl Iterator<Item = T> + Send, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 {
        return items.map(work).collect();
    }
    let (queue, results) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let next = || lock(&queue).next();
    let serve = || {
        while let Some((position, item)) = next() {
            let result = work(item);
            lock(&results).push((position, result));
        }
    };
    with_helpers(threads - 1, serve, serve);
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|&(position, _)| position);
    results.into_iter().map(|(_, result)| result).collect()
}

/// A panic on another thread is passed on when that thread is joined, so it need not be here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// As [`map`], but no item is begun after one has been stopped.
pub fn try_each<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let stopped = Stopped::default();
    map(threads, items.take_while(|_| !stopped.is_set()), |item| stopped.note(work(item)));
    stopped.into_result()
}

/// Why some threads are to stop. A failure goes before a mere interrupt.
#[derive(Default)]
pub struct Stopped(Mutex<Option<Stop>>);

impl Stopped {
    pub fn note(&self, result: Result<(), Stop>) {
        let mut known = lock(&self.0);
        if result.is_err() && !matches!(*known, Some(Stop::Failed(_))) {
            *known = result.err();
        }
    }

    pub fn is_set(&self) -> bool {
        lock(&self.0).is_some()
    }

    pub fn into_result(self) -> Result<(), Stop> {
        lock(&self.0).take().map_or(Ok(()), Err)
    }
}
