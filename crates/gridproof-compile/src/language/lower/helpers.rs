//! Helper variables, for arithmetic that is neither linear nor small.
//!
//! Each is a function of the cells, and is defined under no condition. So it excludes no grid, makes no second
//! solution, and the formula that reads it can be negated.

use gridproof_encode::{Formula, ValueSet};
use itertools::Itertools;

use super::{Lowerer, Variable};
use crate::language::terms::{Form, Term};

/// Where the orders of helper leaves begin, and those of the leaves that stand in for others in a diagram.
const HELPERS: u64 = 1 << 62;
pub const STAND_INS: u64 = 1 << 63;

/// A number with more values than a variable has is written in this base.
const BASE: i64 = 16;

impl Lowerer<'_, '_> {
    /// The term as a linear one over leaves that differ from their variables by a constant.
    pub(super) fn flattened(&mut self, term: Term) -> Term {
        let (parts, constant) = self.terms.as_linear(term);
        let parts = parts.iter().map(|&(weight, part)| (weight, self.helper(part))).collect_vec();
        self.terms.linear(parts, constant)
    }

    /// A new leaf from 0 to `high`.
    fn fresh(&mut self, high: i64) -> Term {
        let var = self.cx.model.internal(ValueSet::range(0, high as i32));
        let leaf = self.terms.leaf(HELPERS + var.index() as u64, (0..=high).collect());
        let codes = (0..=high as i32).map(ValueSet::single).collect();
        self.variables.insert(leaf, Variable { var, codes, offset: Some(0) });
        leaf
    }

    /// New leaves and their weights, which with `low` spell each number up to `high` in one way.
    fn places(&mut self, (low, high): (i64, i64), base: i64) -> Vec<(i64, Term)> {
        let weights = std::iter::successors(Some(1), |weight: &i64| weight.checked_mul(base));
        let weights = weights.take_while(|&weight| weight <= high - low);
        weights.map(|weight| (weight, self.fresh(((high - low) / weight).min(base - 1)))).collect()
    }

    fn helper(&mut self, term: Term) -> Term {
        if self.variables.get(&term).is_some_and(|variable| variable.offset.is_some()) {
            return term;
        }
        if let Some(&known) = self.helped.get(&term) {
            return known;
        }
        let helper = self.by_small_diagram(term).unwrap_or_else(|| match self.terms.form(term).clone() {
            Form::Leaf(_, values) => self.defined(term, |this, helper| this.spelling(term, &values, helper)),
            Form::Product(factors) => factors[1..]
                .iter()
                .fold(self.flattened(factors[0]), |product, &factor| self.multiplied(product, factor)),
            Form::Quotient(dividend, divisor) => {
                self.defined(term, |this, helper| this.division(dividend, divisor, helper))
            }
            Form::Remainder(dividend, divisor) => {
                let (left, by_zero) = (self.left_over(dividend, divisor), self.terms.is_zero(divisor));
                let remainder = self.terms.either(by_zero, Term::FALSE, left);
                self.defined(term, |this, helper| this.equality(helper, remainder))
            }
            Form::Greatest(parts) => self.defined(term, |this, helper| this.greatest(&parts, helper)),
            Form::Cases(cases) => self.defined(term, |this, helper| {
                Formula::all(
                    cases.iter().map(|&(test, value)| this.condition(test).implies(this.equality(helper, value))),
                )
            }),
            _ => self.defined(term, |this, helper| {
                let (flag, holds) = (this.equality(helper, Term::TRUE), this.condition(term));
                Formula::all([flag.clone().implies(holds.clone()), holds.implies(flag)])
            }),
        });
        self.helped.insert(term, helper);
        helper
    }

    /// The helper for a number that one variable can hold and a diagram can define.
    fn by_small_diagram(&mut self, term: Term) -> Option<Term> {
        let (low, high) = self.terms.bounds(term);
        if high - low >= 64 || self.terms.form(term).is_condition() {
            return None;
        }
        let result = self.terms.leaf(STAND_INS - 1, (0..=high - low).collect());
        let gap = self.terms.linear([(1, result), (-1, term)], low);
        let (is_equal, mut leaves) = (self.terms.is_zero(gap), self.terms.leaves(term));
        let diagram = self.diagram(is_equal, &[&leaves[..], &[result]].concat())?;
        let helper = self.fresh(high - low);
        leaves.push(helper);
        let formula = self.following(&diagram, &leaves);
        self.cx.model.require(formula);
        Some(self.terms.linear([(1, helper)], low))
    }

    /// A new number within the bounds of a term, of which `meaning` is required.
    fn defined(&mut self, term: Term, meaning: impl FnOnce(&mut Self, Term) -> Formula) -> Term {
        let (low, high) = self.terms.bounds(term);
        let places = self.places((low, high), if high - low < 64 { 64 } else { BASE });
        let helper = self.terms.linear(places, low);
        let formula = meaning(self, helper);
        self.cx.model.require(formula);
        helper
    }

    fn equality(&mut self, helper: Term, other: Term) -> Formula {
        let other = self.flattened(other);
        let is_equal = self.terms.equal(helper, other);
        self.condition(is_equal)
    }

    /// The places of `helper` spell the value of a leaf.
    fn spelling(&self, leaf: Term, values: &[i64], helper: Term) -> Formula {
        let (own, (places, low)) = (&self.variables[&leaf], self.terms.as_linear(helper));
        Formula::all(places.iter().map(|&(weight, place)| {
            let base = self.terms.bounds(place).1 + 1;
            let spelt = |code| own.position(code).map(|value| (values[value] - low) / weight % base);
            self.cx.model.pair(own.var, self.variables[&place].var, |code, digit| spelt(code) == Some(digit.into()))
        }))
    }

    fn greatest(&mut self, parts: &[Term], helper: Term) -> Formula {
        let parts = parts.iter().map(|&part| self.flattened(part)).collect_vec();
        let reached = parts.iter().map(|&part| self.terms.below(helper, part, 0)).collect_vec();
        let mut demands = parts.iter().map(|&part| self.terms.below(part, helper, 0)).collect_vec();
        demands.push(self.terms.any(reached));
        Formula::all(demands.into_iter().map(|demand| self.condition(demand)))
    }

    /// What `helper` divisors leave of the dividend lies between zero and the divisor.
    fn division(&mut self, dividend: Term, divisor: Term, helper: Term) -> Formula {
        let (dividend, divisor) = (self.flattened(dividend), self.flattened(divisor));
        let taken = self.multiplied(helper, divisor);
        let (terms, zero) = (&mut self.terms, Term::FALSE);
        let left = terms.minus(dividend, taken);
        let ways = [
            [terms.below(zero, left, 0), terms.below(left, divisor, 1)],
            [terms.below(left, zero, 0), terms.below(divisor, left, 1)],
            [terms.is_zero(divisor), terms.is_zero(helper)],
        ];
        let ways = ways.map(|way| terms.all(way));
        Formula::any(ways.map(|way| self.condition(way)))
    }

    fn left_over(&mut self, dividend: Term, divisor: Term) -> Term {
        let quotient = self.terms.quotient(dividend, divisor);
        let quotient = self.flattened(quotient);
        let taken = self.multiplied(quotient, divisor);
        self.terms.minus(dividend, taken)
    }

    /// Long multiplication of a flattened term by the bits of another.
    fn multiplied(&mut self, left: Term, right: Term) -> Term {
        let right = self.flattened(right);
        let (low, high) = self.terms.bounds(right);
        let bits = self.places((low, high), 2);
        let spelt = self.terms.linear(bits.iter().copied(), low);
        let is_spelt = self.equality(spelt, right);
        self.cx.model.require(is_spelt);
        let mut rows = vec![(low, left)];
        for (weight, bit) in bits {
            let is_clear = self.terms.is_zero(bit);
            let row = self.terms.either(is_clear, Term::FALSE, left);
            rows.push((weight, self.flattened(row)));
        }
        self.terms.linear(rows, 0)
    }
}
