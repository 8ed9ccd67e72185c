//! Weighted sums.

mod adder;
mod binary;
mod combinations;
mod diagram;
mod groups;

use super::Encoder;
use crate::options::Sums;
use crate::{Lit, Pair, Sum};

/// An order-encoded adder grows with the square of its range; past this range only binary adders stay small.
const MAX_UNARY_RANGE: i64 = 4000;

impl Encoder<'_> {
    pub(super) fn assert_sum(&mut self, guard: Lit, sum: &Sum, truth: bool) {
        let sum = sum.without_fixed(self.domains);
        let allows = |total: i64| sum.low <= total && total <= sum.high;
        match sum.terms[..] {
            [] => return self.clause([!guard, Lit::constant(allows(0) == truth)]),
            [(weight, var)] => {
                let values = self.domain(var).filter(|value| allows(weight * i64::from(value)) == truth);
                return self.assert_within(guard, var, values);
            }
            _ => {}
        }
        match self.options.sum {
            Sums::Binary => self.sum_by_binary_adders(guard, &sum, truth),
            Sums::Diagram => self.sum_by_diagram(guard, &sum, truth),
            Sums::Adder => self.sum_by_adders(guard, &sum, truth),
            Sums::Combinations => {
                let selected = self.sum_by_combinations(guard, &sum, truth);
                if let [(a, first), (b, second)] = sum.terms[..] {
                    let domains = [self.domain(first), self.domain(second)];
                    let pair = Pair::new([first, second], domains, |x, y| allows(a * i64::from(x) + b * i64::from(y)));
                    self.assert_pair(guard, &pair, truth);
                } else if !selected {
                    self.sum_by_adders(guard, &sum, truth);
                }
            }
        }
    }

    /// Whether the sum's values are few enough for an encoding with a literal for each.
    fn fits_unary(&self, sum: &Sum) -> bool {
        let (mut range, mut tuples) = (0_i64, 1_i64);
        for &(weight, var) in &sum.terms {
            let domain = self.domain(var);
            range = range.saturating_add(weight.abs().saturating_mul((domain.highest() - domain.lowest()).into()));
            tuples = tuples.saturating_mul(domain.len() as i64);
        }
        range.min(tuples) <= MAX_UNARY_RANGE
    }
}
