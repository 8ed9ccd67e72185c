//! Sizes and times.

use std::time::{Duration, Instant};

/// What an answer cost. Times are zero on a platform with no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The Boolean variables of the last formula; 0 if none was written.
    pub variables: usize,
    /// The clauses of that formula.
    pub clauses: usize,
    /// Lowering, passes and encoding.
    pub compiling: Duration,
    /// Handing the clauses to the solver.
    pub loading: Duration,
    /// Searching, solving, and checking solutions.
    pub searching: Duration,
}

/// Reads no clock on a platform that has none.
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self((!cfg!(target_family = "wasm")).then(Instant::now))
    }

    pub fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

/// Runs `work` and adds its time to `total`.
pub(crate) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let watch = Stopwatch::start();
    let result = work();
    *total += watch.elapsed();
    result
}
