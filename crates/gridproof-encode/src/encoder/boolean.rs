//! Conjunction, disjunction and negation, and the way from a formula to its encoder.

use super::Encoder;
use crate::{Formula, Lit};

/// Whether the formula's literal is cheap to define in both directions, and likely to be shared.
fn is_gate(formula: &Formula) -> bool {
    match formula {
        Formula::Constant(_) | Formula::Within(..) | Formula::Pair(_) => true,
        Formula::All(parts) | Formula::Any(parts) => parts.iter().all(is_gate),
        _ => false,
    }
}

impl Encoder<'_> {
    /// Asserts that the formula has the value `truth` whenever `guard` is true.
    pub(super) fn assert(&mut self, guard: Lit, formula: &Formula, truth: bool) {
        if guard == Lit::FALSE || self.halted() {
            return;
        }
        match formula {
            Formula::Constant(value) => self.clause([!guard, Lit::constant(*value == truth)]),
            Formula::Within(var, values) => self.assert_within(guard, *var, if truth { *values } else { !*values }),
            Formula::Not(inner) => self.assert(guard, inner, !truth),
            Formula::All(parts) if truth => self.assert_each(guard, parts, truth),
            Formula::Any(parts) if !truth => self.assert_each(guard, parts, truth),
            Formula::All(parts) | Formula::Any(parts) => self.assert_some(guard, parts, truth),
            Formula::Pair(pair) => self.assert_pair(guard, pair, truth),
            Formula::Table(vars, rows) => self.assert_table(guard, vars, rows, truth),
            Formula::Sum(sum) => self.assert_sum(guard, sum, truth),
            Formula::Count(count) => self.assert_count(guard, count, truth),
            Formula::AllDifferent(vars) if truth => self.assert_all_different(guard, vars),
            Formula::AllDifferent(vars) => self.assert_some_equal(guard, vars),
            Formula::ValueSets(vars, sets) => self.assert_value_sets(guard, vars, sets, truth),
            Formula::Accepted(vars, automaton) => self.assert_accepted(guard, vars, automaton, truth),
            Formula::Connected(connected) => self.assert_connected(guard, connected, truth),
            Formula::Witnessed(sides) => self.assert(guard, &sides[usize::from(truth)], true),
            Formula::Custom(..) => unreachable!("a model with propagators is only searched"),
        }
    }

    /// Defines the formula's truth value.
    pub(super) fn literal(&mut self, formula: &Formula) -> Lit {
        match formula {
            Formula::Constant(value) => Lit::constant(*value),
            Formula::Within(var, values) => self.within(*var, *values),
            Formula::Not(inner) => !self.literal(inner),
            Formula::All(parts) => {
                let lits = self.literals(parts);
                self.all(&lits)
            }
            Formula::Any(parts) => {
                let lits = self.literals(parts);
                self.any(&lits)
            }
            // Asserting a count both ways would encode its items twice at every level of nesting.
            Formula::Count(count) => self.define_count(count),
            Formula::Pair(pair) => self.define_pair(pair),
            primitive => {
                let value = self.fresh();
                let outer = std::mem::take(&mut self.distinct_under_guard);
                self.assert(value, primitive, true);
                self.assert(!value, primitive, false);
                self.distinct_under_guard = outer;
                value
            }
        }
    }

    pub(super) fn literals(&mut self, formulas: &[Formula]) -> Vec<Lit> {
        formulas.iter().map(|formula| self.literal(formula)).collect()
    }

    fn assert_each(&mut self, guard: Lit, parts: &[Formula], truth: bool) {
        let outer = self.distinct_under_guard.len();
        for part in parts.iter().filter(|_| truth) {
            if let Formula::AllDifferent(vars) = part {
                self.distinct_under_guard.push(vars.clone());
            }
        }
        parts.iter().for_each(|part| self.assert(guard, part, truth));
        self.distinct_under_guard.truncate(outer);
    }

    fn assert_some(&mut self, guard: Lit, parts: &[Formula], truth: bool) {
        let mut clause = vec![!guard];
        let mut larger = Vec::new();
        for part in parts {
            if is_gate(part) {
                clause.push(self.literal(part).is(truth));
            } else {
                larger.push(part);
            }
        }
        if clause.contains(&Lit::TRUE) {
            return;
        }
        if let [only] = larger[..] {
            let otherwise = self.any(&clause);
            return self.assert(!otherwise, only, truth);
        }
        for part in larger {
            let chosen = self.fresh();
            self.assert(chosen, part, truth);
            clause.push(chosen);
        }
        self.clause(clause);
    }
}
