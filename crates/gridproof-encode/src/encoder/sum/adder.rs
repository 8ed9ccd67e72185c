//! A sum as a balanced tree of order-encoded adders.
//!
//! Tamura, Taga, Kitagawa and Banbara, "Compiling finite linear CSP into SAT", Constraints 14, 2009.

use crate::encoder::Encoder;
use crate::encoder::numbers::Number;
use crate::{Lit, Sum};

impl Encoder<'_> {
    pub(super) fn sum_by_adders(&mut self, guard: Lit, sum: &Sum, truth: bool) {
        if !self.fits_unary(sum) {
            return self.sum_by_binary_adders(guard, sum, truth);
        }
        // Each sign gets its own tree, so that a line that is equated with several others is added up once.
        let mut sides = Vec::new();
        for sign in [1, -1] {
            let terms = sum.terms.iter().filter(|term| term.0.signum() == sign);
            let parts: Vec<Number> = terms
                .map(|&(weight, var)| {
                    let number = self.number_for(var);
                    self.numbers.scaled(weight.abs(), number)
                })
                .collect();
            if !parts.is_empty() {
                let side = self.numbers.total(&parts);
                sides.push(self.numbers.scaled(sign, side));
            }
        }
        let total = self.numbers.total(&sides);
        self.assert_number_between(guard, total, sum.low, sum.high, truth);
    }
}
