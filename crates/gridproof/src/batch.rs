//! Work on a stream of items by several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How far the others may run ahead of one slow item. This bounds the results held back.
const WINDOW: usize = 2048;
/// As much as a main thread has, so that what one puzzle can nest does not depend on the thread.
pub const STACK: usize = 8 << 20;

struct Queue<R, E> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    emit: E,
    /// A thread has panicked, so some result will never come.
    broken: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many items are worked on at once, and with how many threads each. Fewer items than threads share them.
pub fn share(threads: usize, items: Option<usize>) -> (usize, usize) {
    let workers = items.map_or(threads, |items| items.min(threads)).max(1);
    (workers, (threads / workers).max(1))
}

/// Calls `emit` with `work` of each item, in the items' order, as soon as it can. The caller is one of the threads.
pub fn in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    emit: impl FnMut(R) + Send,
) {
    let items = Mutex::new(items.fuse().enumerate());
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), emit, broken: false });
    let advanced = Condvar::new();
    let take = || lock(&items).next();
    let serve = || {
        while let Some((number, item)) = take() {
            let result = work(item);
            let mut queue = lock(&queue);
            queue.waiting.insert(number, result);
            loop {
                let next = queue.next;
                let Some(result) = queue.waiting.remove(&next) else { break };
                (queue.emit)(result);
                queue.next += 1;
            }
            advanced.notify_all();
            let resumed = advanced.wait_while(queue, |queue| queue.waiting.len() >= WINDOW && !queue.broken);
            if !resumed.is_ok_and(|queue| !queue.broken) {
                return;
            }
        }
    };
    let worker = || {
        if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&serve)) {
            lock(&queue).broken = true;
            advanced.notify_all();
            std::panic::resume_unwind(panic);
        }
    };
    thread::scope(|scope| {
        // If the system grants fewer threads, those do all the work.
        let spawn = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, worker).map(drop);
        let _ = (1..threads).try_for_each(spawn);
        worker();
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_their_order_and_a_slow_item_holds_the_reading_back() {
        let (read, mut results) = (AtomicUsize::new(0), Vec::new());
        let items = (0..3 * WINDOW).inspect(|_| _ = read.fetch_add(1, Ordering::SeqCst));
        let work = |item| {
            while item == 0 && read.load(Ordering::SeqCst) <= WINDOW {
                thread::yield_now();
            }
            (item, read.load(Ordering::SeqCst))
        };
        in_order(items, 3, work, |result| results.push(result));
        assert!(results.iter().map(|&(item, _)| item).eq(0..3 * WINDOW));
        assert!(results.iter().all(|&(item, read)| read <= item + WINDOW + 6));
    }

    #[test]
    fn few_items_share_the_threads() {
        let shares = [None, Some(0), Some(2), Some(3), Some(20)].map(|items| share(8, items));
        assert_eq!(shares, [(8, 1), (1, 8), (2, 4), (3, 2), (8, 1)]);
    }

    #[test]
    #[should_panic]
    fn a_panic_ends_the_batch_rather_than_hanging_it() {
        in_order(0.., 2, |item: u64| assert!(item != 5), drop);
    }
}
