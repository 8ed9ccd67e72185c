//! The direct encoding: a clause against each combination of values that is not allowed.
//!
//! Walsh, "SAT v CSP", CP 2000.

use crate::encoder::Encoder;
use crate::{IntVar, Lit, Pair, ValueSet};

impl Encoder<'_> {
    pub(super) fn pair_by_conflicts(&mut self, guard: Lit, pair: &Pair) {
        let [first, second] = pair.vars;
        for value in self.domain(first).iter() {
            for other in (self.domain(second) - pair.partners(value)).iter() {
                self.forbid(guard, &pair.vars, &[value, other]);
            }
        }
    }

    /// All forbidden rows would be exponentially many, so each is cut off where it first departs from the table.
    pub(super) fn table_by_conflicts(&mut self, guard: Lit, vars: &[IntVar], rows: &[Vec<i32>], truth: bool) {
        let possible = |row: &&Vec<i32>| row.iter().zip(vars).all(|(&value, &var)| self.domain(var).contains(value));
        let mut rows: Vec<_> = rows.iter().filter(possible).collect();
        if !truth {
            return rows.into_iter().for_each(|row| self.forbid(guard, vars, row));
        }
        self.clause([!guard, Lit::constant(!rows.is_empty())]);
        rows.sort_unstable();
        for (depth, &var) in vars.iter().enumerate() {
            for alike in rows.chunk_by(|a, b| a[..depth] == b[..depth]) {
                let continued: ValueSet = alike.iter().map(|row| row[depth]).collect();
                for value in (self.domain(var) - continued).iter() {
                    self.forbid(guard, vars, &[&alike[0][..depth], &[value]].concat());
                }
            }
            if self.halted() {
                return;
            }
        }
    }

    /// The clause "the first variables do not have just these values".
    fn forbid(&mut self, guard: Lit, vars: &[IntVar], values: &[i32]) {
        let departures: Vec<_> = vars.iter().zip(values).map(|(&var, &value)| !self.is(var, value)).collect();
        self.implies_any([guard], departures);
    }
}
