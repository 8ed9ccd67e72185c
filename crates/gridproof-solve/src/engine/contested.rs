//! Which variables a hard formula turns on. varisat does not tell.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use super::Engine;
use crate::backend::Backend;

/// The length of the trial search, in looks at the interrupt: about a thousand conflicts.
const TRIAL_LOOKS: u64 = 20;

impl Engine {
    /// Up to `count` variables that a short search finds in most of its conflicts, the busiest first.
    pub fn most_contested(cnf: &Cnf, count: usize, interrupt: &Interrupt) -> Result<Vec<Lit>, Halt> {
        let mut engine = Self::load(cnf, interrupt)?;
        let looks = AtomicU64::new(0);
        engine.interrupt = Interrupt::when(move || looks.fetch_add(1, Relaxed) > TRIAL_LOOKS);
        // Whatever the search comes to, only its conflicts matter here.
        drop(engine.solve(&[]));
        engine.return_to_root();
        let variables = (1..=cnf.variable_count()).map(|variable| Lit::new(variable, true));
        let mut open: Vec<_> = variables.filter(|&lit| engine.trail.is_open(lit)).collect();
        open.sort_by(|a, b| engine.activity.score(b.variable()).total_cmp(&engine.activity.score(a.variable())));
        open.truncate(count);
        Ok(open)
    }
}
