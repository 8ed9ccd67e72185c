//! Sizes and times.

use std::time::Duration;

/// What an answer cost. Times are zero on a platform with no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The Boolean variables of the formula.
    pub variables: usize,
    /// The clauses of the formula.
    pub clauses: usize,
    /// Lowering, passes and encoding.
    pub compiling: Duration,
    /// Handing the clauses to the solver.
    pub loading: Duration,
    /// Solving, and checking solutions.
    pub searching: Duration,
}

/// Runs `work` and adds its time to `total`.
pub(crate) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = (!cfg!(target_family = "wasm")).then(std::time::Instant::now);
    let result = work();
    *total += start.map_or(Duration::ZERO, |start| start.elapsed());
    result
}
