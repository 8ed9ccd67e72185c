//! What ends work early: Ctrl-C, a deadline, a closed pipe, or a watched file that was saved.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Instant;

use gridproof_compile::Interrupt;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{progress, watch};

static STOPPED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C asks the work to stop, and a second one kills the process.
pub fn catch_ctrl_c() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| catch(SIGINT));
}

/// From now on a request to terminate acts as Ctrl-C does, so that a solver or draft files are not left behind.
pub fn catch_termination() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| catch(SIGTERM));
}

fn catch(signal: i32) {
    // The order matters: the first signal must find the flag still clear. If either fails, the signal just kills.
    let _ = flag::register_conditional_default(signal, STOPPED.clone())
        .and_then(|_| flag::register(signal, STOPPED.clone()));
}

/// Ends all work, as Ctrl-C does.
pub fn stop() {
    STOPPED.store(true, Ordering::Relaxed);
}

pub fn is_stopped() -> bool {
    STOPPED.load(Ordering::Relaxed)
}

/// Why work ended early, in words.
pub fn cause() -> &'static str {
    if is_stopped() { "interrupted" } else { "time ran out" }
}

/// Whether nobody wants the answers that are being worked on.
pub fn is_cancelled() -> bool {
    is_stopped() || watch::is_stale()
}

/// The interrupt for work on one puzzle. Ctrl-C is caught only from here on, so that it still ends a program that is
/// waiting for its input.
pub fn at(deadline: Option<Instant>) -> Interrupt {
    catch_ctrl_c();
    Interrupt::when(move || {
        progress::tick();
        is_cancelled() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    })
}
