//! A sum as a reduced decision diagram whose nodes are partial sums.
//!
//! Abío and Stuckey, "Encoding linear constraints into SAT", CP 2014.

use rustc_hash::FxHashMap;

use crate::diagram::{Diagram, Node};
use crate::encoder::Encoder;
use crate::{Lit, Sum, ValueSet};

impl Encoder<'_> {
    pub(super) fn sum_by_diagram(&mut self, guard: Lit, sum: &Sum, truth: bool) {
        if !self.fits_unary(sum) {
            return self.sum_by_binary_adders(guard, sum, truth);
        }
        let mut layers = Vec::with_capacity(sum.terms.len());
        let mut totals = vec![0];
        for &(weight, var) in &sum.terms {
            self.poll();
            if self.halted() {
                return;
            }
            let (mut places, mut next) = (FxHashMap::default(), Vec::new());
            let mut edge = |total: i64, value: i32| {
                let place = places.entry(total + weight * i64::from(value)).or_insert_with_key(|&total| {
                    next.push(total);
                    next.len() - 1
                });
                (ValueSet::single(value), *place)
            };
            let node = |&total: &i64| self.domain(var).iter().map(|value| edge(total, value)).collect::<Node>();
            layers.push(totals.iter().map(node).collect());
            totals = next;
        }
        let accepting = totals.iter().map(|total| (sum.low..=sum.high).contains(total) == truth).collect();
        let vars: Vec<_> = sum.terms.iter().map(|&(_, var)| var).collect();
        self.assert_diagram(guard, &vars, Diagram::reduced(layers, accepting), true);
    }
}
