//! The sequential encoding: a literal for "one of the first k", which bars the next.
//!
//! Sinz, "Towards an optimal CNF encoding of Boolean cardinality constraints", CP 2005.

use crate::Lit;
use crate::encoder::Encoder;

impl Encoder<'_> {
    pub(super) fn at_most_one_sequential(&mut self, guard: Lit, lits: &[Lit]) {
        let mut seen = Lit::FALSE;
        for (index, &lit) in lits.iter().enumerate() {
            self.clause([!guard, !seen, !lit]);
            if index + 1 < lits.len() {
                seen = self.any(&[seen, lit]);
            }
        }
    }
}
