//! Probing, one value at a time: singleton consistency (Debruyne and Bessière, IJCAI 1997).

use super::{Network, Outcome, Propagation};
use crate::{Halt, IntVar, Interrupt, ValueSet};

impl Network {
    /// Removes values until each that is left can be assumed without a conflict, or about so much work is done. Only
    /// at level 0.
    pub fn shave(&mut self, work: u64, interrupt: &Interrupt) -> Result<Outcome, Halt> {
        let limit = self.store.work.saturating_add(work);
        let (count, mut unchanged) = (self.matters.len(), 0);
        for var in (0..count).cycle().map(IntVar::from_index) {
            let outcome = self.settle(limit.saturating_sub(self.store.work), interrupt)?;
            if outcome != Outcome::Open || unchanged == count || self.store.work >= limit {
                return Ok(outcome);
            }
            let domain = self.store.of(var);
            unchanged += 1;
            if !self.matters[var.index()] || !domain.has_several() {
                continue;
            }
            // What the variable's values leave between them is all that any other variable can have.
            let (mark, mut left) = (self.store.mark(), vec![ValueSet::EMPTY; count]);
            for value in domain.iter().map(ValueSet::single) {
                self.push_level();
                self.restrict(var, value);
                let ended = self.propagate(limit, interrupt);
                // Domains that are not yet at their fixpoint still hold every solution.
                if ended != Ok(Propagation::Conflict) {
                    left.iter_mut().zip(self.domains()).for_each(|(left, &domain)| *left |= domain);
                }
                self.store.spend(count / 4);
                self.backtrack(0);
                ended?;
            }
            self.refuted = left.contains(&ValueSet::EMPTY);
            left.iter().enumerate().for_each(|(other, &left)| self.restrict(IntVar::from_index(other), left));
            if self.store.mark() != mark {
                unchanged = 0;
            }
        }
        self.settle(work, interrupt)
    }
}
