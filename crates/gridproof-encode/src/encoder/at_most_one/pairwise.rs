//! The pairwise encoding: no new variable, and a clause for each pair.

use crate::Lit;
use crate::encoder::Encoder;

impl Encoder<'_> {
    pub(super) fn at_most_one_pairwise(&mut self, guard: Lit, lits: &[Lit]) {
        for (index, &later) in lits.iter().enumerate() {
            if self.halted() {
                return;
            }
            for &earlier in &lits[..index] {
                self.clause([!guard, !earlier, !later]);
            }
        }
    }
}
