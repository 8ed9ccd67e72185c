//! A sum as a balanced tree of order-encoded adders.
//!
//! Tamura, Taga, Kitagawa and Banbara, "Compiling finite linear CSP into SAT", Constraints 14, 2009.

use itertools::Itertools;

use crate::encoder::Encoder;
use crate::encoder::numbers::Number;
use crate::options::Sums;
use crate::{Lit, Sum};

impl Encoder<'_> {
    pub(super) fn sum_by_adders(&mut self, guard: Lit, sum: &Sum, truth: bool) {
        if !self.fits_unary(sum) {
            return self.sum_by_binary_adders(guard, sum, truth);
        }
        self.has_adders |= sum.terms.len() > 3;
        // Each sign gets its own tree, so that a line that is equated with several others is added up once.
        let mut sides = Vec::new();
        for sign in [1, -1] {
            let terms = sum.terms.iter().filter(|term| term.0.signum() == sign);
            let mut parts: Vec<Number> = Vec::new();
            for (weight, terms) in &terms.sorted().chunk_by(|term| term.0.abs()) {
                let vars = terms.map(|term| term.1).collect_vec();
                let groups = match self.options.sum {
                    Sums::Combinations => self.facts.distinct_groups(&vars),
                    _ => vars.into_iter().map(|var| vec![var]).collect(),
                };
                for group in groups {
                    let total = self.group_total(&group);
                    parts.push(self.numbers.scaled(weight, total));
                }
            }
            if !parts.is_empty() {
                let side = self.numbers.total(&parts);
                sides.push(self.numbers.scaled(sign, side));
            }
        }
        let total = self.numbers.total(&sides);
        self.assert_number_between(guard, total, sum.low, sum.high, truth);
    }
}
