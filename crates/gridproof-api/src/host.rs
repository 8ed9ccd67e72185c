//! What the caller lends to a question: threads, a clock, a way to cancel, and an ear for progress.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gridproof_compile::Interrupt;
use gridproof_solve::Found;
use gridproof_solve::backend::BackendFactory;

use crate::{Job, Seconds};

/// Hears of [`Progress`] on a job, perhaps from several threads at once.
pub type Listener = Arc<dyn Fn(&Job, Progress<'_>) + Send + Sync>;

/// The surroundings in which questions are answered. The default is one thread, with nobody listening.
#[derive(Clone)]
#[non_exhaustive]
pub struct Host {
    /// Cancels the work. What was proved by then is reported, as after a timeout.
    pub interrupt: Interrupt,
    /// The most threads that one question may use.
    pub threads: usize,
    /// What timeouts and timings go by.
    pub clock: Clock,
    /// The CPU time that the process and its solvers have used, if that is known.
    pub cpu_time: fn() -> Option<Duration>,
    /// A SAT solver in place of varisat.
    pub backend: Option<Arc<dyn BackendFactory>>,
    /// Is told what has been found before the report is ready.
    pub listener: Option<Listener>,
    /// The solutions that `count` is asked to print go to the listener, and not into the report.
    pub streams_solutions: bool,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            interrupt: Interrupt::default(),
            threads: 1,
            clock: Clock::default(),
            cpu_time: || None,
            backend: None,
            listener: None,
            streams_solutions: false,
        }
    }
}

impl Host {
    /// Fires when the work is cancelled, or once the timeout has passed from now.
    pub fn interrupt_after(&self, timeout: Option<Seconds>) -> Interrupt {
        let Some(Seconds(timeout)) = timeout else { return self.interrupt.clone() };
        let (cancelled, clock) = (self.interrupt.clone(), self.clock.clone());
        let deadline = clock.now().saturating_add(timeout);
        Interrupt::when(move || cancelled.fired() || clock.now() >= deadline)
    }
}

/// What a question has found so far.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// `count` has seen so many solutions.
    Counted(u64),
    /// `count` has found a solution to print, the one of this number from 1.
    Solution(u64, &'a Found),
    /// `why` has a minimal clash, as positions among the clues, and goes on to look for repairs.
    Clash(&'a [usize]),
    /// So many candidates, repairs, spare clues or lies have been decided, of so many.
    Decided(usize, usize),
}

/// A steady clock. WebAssembly has none, so there the default stands still and the caller should supply one.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    /// `now` gives the time since any fixed moment.
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    /// The time since the clock's fixed moment.
    pub fn now(&self) -> Duration {
        (self.0)()
    }
}

impl Default for Clock {
    fn default() -> Self {
        let start = (!cfg!(target_family = "wasm")).then(Instant::now);
        Self::new(move || start.map_or(Duration::ZERO, |start| start.elapsed()))
    }
}
