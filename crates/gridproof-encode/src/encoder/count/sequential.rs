//! The sequential counter: after each literal, a unary register of how many have been true.
//!
//! Sinz, "Towards an optimal CNF encoding of Boolean cardinality constraints", CP 2005.

use crate::Lit;
use crate::encoder::Encoder;
use crate::encoder::numbers::Number;

impl Encoder<'_> {
    /// How many are true, or `cap` if that is less.
    pub(super) fn sequential_counter(&mut self, lits: &[Lit], cap: usize) -> Number {
        let mut register = vec![Lit::FALSE; cap.min(lits.len())];
        for (seen, &lit) in lits.iter().enumerate() {
            if self.halted() {
                break;
            }
            for place in (0..register.len().min(seen + 1)).rev() {
                let below = place.checked_sub(1).map_or(Lit::TRUE, |below| register[below]);
                let carried = self.all(&[below, lit]);
                register[place] = self.any(&[register[place], carried]);
            }
        }
        self.numbers.unary(register)
    }
}
