//! Pair rules on order literals: a bound on one variable implies a bound on the other.
//!
//! Tamura, Taga, Kitagawa and Banbara, "Compiling finite linear CSP into SAT", Constraints 14, 2009.

use crate::encoder::Encoder;
use crate::{Lit, Pair, ValueSet};

impl Encoder<'_> {
    /// The bounds, and a clause for each gap among a value's partners.
    pub(super) fn pair_by_order(&mut self, guard: Lit, pair: &Pair) {
        self.pair_bounds(guard, pair);
        let [first, second] = pair.vars;
        for value in self.domain(first).iter() {
            let is = self.is(first, value);
            let partners = pair.partners(value);
            let mut barred = self.domain(second) - partners;
            while !barred.is_empty() {
                let start = barred.lowest();
                let next_partner = (partners & ValueSet::range(start, 63)).lowest();
                let outside = [!self.at_least(second, start), self.at_least(second, next_partner)];
                self.implies_any([guard, is], outside);
                barred -= ValueSet::range(start, next_partner);
            }
        }
    }

    /// For each bound on the first variable, the tightest bounds on the second. Not complete by itself.
    pub(super) fn pair_bounds(&mut self, guard: Lit, pair: &Pair) {
        let [first, second] = pair.vars;
        let (domain, other) = (self.domain(first), self.domain(second));
        for rising in [true, false] {
            // From the widest span of the first variable to the narrowest; each clause tightens the one before.
            let (mut floor, mut ceiling) = (other.lowest(), other.highest());
            let mut span = domain;
            while span.len() > 1 {
                let partners: ValueSet = span.iter().map(|value| pair.partners(value)).collect();
                if partners.lowest() > floor || partners.highest() < ceiling {
                    let applies = self.within(first, span);
                    if partners.lowest() > floor {
                        floor = partners.lowest();
                        let bound = self.at_least(second, floor);
                        self.clause([!guard, !applies, bound]);
                    }
                    if partners.highest() < ceiling {
                        ceiling = partners.highest();
                        let bound = !self.at_least(second, ceiling + 1);
                        self.clause([!guard, !applies, bound]);
                    }
                }
                span -= ValueSet::single(if rising { span.lowest() } else { span.highest() });
            }
        }
    }
}
