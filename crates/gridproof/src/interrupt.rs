//! What ends work early: Ctrl-C, a closed pipe, or a watched file that was saved.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use gridproof_api::Interrupt;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{progress, watch};

static STOPPED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C asks the work to stop, and a second one kills the process.
pub fn catch_ctrl_c() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| catch(SIGINT));
}

/// From now on a request to terminate or a closed terminal acts as Ctrl-C does, so that a solver or draft files are not
/// left behind.
pub fn catch_termination() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        catch(SIGTERM);
        // A terminal that closes may send this twice, so the second must not kill.
        #[cfg(unix)]
        if !is_under_nohup() {
            let _ = flag::register(signal_hook::consts::SIGHUP, STOPPED.clone());
        }
    });
}

/// Whether SIGHUP is ignored. Only Linux says so to safe code; elsewhere, `nohup` shows by leaving no terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        Some(signals) => signals & 1 << (signal_hook::consts::SIGHUP - 1) != 0,
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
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

/// Whether nobody wants the answers that are being worked on.
pub fn is_cancelled() -> bool {
    is_stopped() || watch::is_stale()
}

/// The interrupt for work on puzzles. Ctrl-C is caught only from here on, so that it still ends a program that is
/// waiting for its input.
pub fn cancellation() -> Interrupt {
    catch_ctrl_c();
    Interrupt::when(|| {
        progress::tick();
        is_cancelled()
    })
}

/// An input whose reads fail once the work is stopped. A caught signal alone would leave a read on an idle pipe waiting.
pub struct Stoppable<R>(pub R);

#[cfg(unix)]
impl<R: std::os::fd::AsFd> Read for Stoppable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        while !is_stopped() {
            match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&PATIENCE)) {
                Ok(0) | Err(rustix::io::Errno::INTR) => {}
                // Not through `Stdin`, whose buffer `poll` cannot see.
                _ => return Ok(rustix::io::read(&self.0, buffer)?),
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

#[cfg(not(unix))]
impl<R: Read> Read for Stoppable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}
