//! Probing for a caller who wants two solutions at most.
//!
//! Writing and loading clauses takes milliseconds, in which the propagators can refute the wrong values of an easy
//! puzzle. So this gets about that much work, and leaves to the solver whatever it has not refuted by then.

use super::probing::{Allowance, Prober, Step};
use super::{Network, Outcome};
use crate::{Halt, IntVar, Interrupt, ValueSet};

impl Network {
    /// Narrows the domains. Two solutions count as two if they differ in the `answers`. Unless the outcome is
    /// [`Outcome::Several`], every solution lies within the domains returned.
    pub fn look_ahead(
        self,
        answers: &[IntVar],
        allowance: Allowance,
        interrupt: &Interrupt,
    ) -> Result<(Outcome, Vec<ValueSet>), Halt> {
        let (is_exact, mut prober) = (!self.has_opaque, Prober::new(self));
        // The first solution, and the domains that held without any probe when it was met.
        let mut first: Option<[Vec<ValueSet>; 2]> = None;
        let is_exhausted = loop {
            match prober.step(allowance.at(prober.progress), interrupt)? {
                Step::Settled => {}
                Step::Refuted => continue,
                end => break end == Step::Exhausted,
            }
            if let Some(var) = prober.choose(|_, _| true) {
                prober.assume(var, prober.network.store.of(var).lowest());
                continue;
            }
            let second = prober.network.domains();
            let Some([first, _]) = &first else {
                first = Some([second.to_vec(), prober.unassumed()]);
                if prober.refute_last() { continue } else { break true }
            };
            if is_exact && answers.iter().any(|var| first[var.index()] != second[var.index()]) {
                let domains = first.iter().zip(second).map(|(&a, &b)| a | b).collect();
                return Ok((Outcome::Several, domains));
            }
            break false;
        };
        Ok(match (first, is_exhausted) {
            (None, true) => (Outcome::Refuted, prober.unassumed()),
            (None, false) => (Outcome::Open, prober.unassumed()),
            (Some([solution, _]), true) => (if is_exact { Outcome::Solved } else { Outcome::Open }, solution),
            (Some([_, unassumed]), false) => (Outcome::Open, unassumed),
        })
    }
}
