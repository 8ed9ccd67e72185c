//! The support encoding: each value implies one of its partners.
//!
//! Gent, "Arc consistency in SAT", ECAI 2002.

use crate::encoder::Encoder;
use crate::{Lit, Pair};

impl Encoder<'_> {
    /// The supports of the pair's first variable.
    pub(super) fn pair_by_supports(&mut self, guard: Lit, pair: &Pair) {
        let [first, second] = pair.vars;
        for value in self.domain(first).iter() {
            let is = self.is(first, value);
            self.implies_within([guard, is], second, pair.partners(value));
        }
    }
}
