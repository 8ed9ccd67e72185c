//! Dense numbers for DIMACS variables, so that a huge variable costs no more than a small one.

use rustc_hash::FxHashMap;

use crate::clauses::{Clauses, Lit};

#[derive(Default)]
pub struct Names {
    lits: FxHashMap<u32, Lit>,
    variables: Vec<u32>,
}

impl Names {
    pub fn lit(&mut self, literal: i32, clauses: &mut Clauses) -> Lit {
        let positive = self.lits.entry(literal.unsigned_abs()).or_insert_with_key(|&variable| {
            self.variables.push(variable);
            clauses.new_variable()
        });
        *positive | Lit::from(literal < 0)
    }

    /// The clause in order and without repeats.
    pub fn sorted(&mut self, clause: &[i32], clauses: &mut Clauses) -> Vec<Lit> {
        let mut lits: Vec<_> = clause.iter().map(|&literal| self.lit(literal, clauses)).collect();
        lits.sort_unstable();
        lits.dedup();
        lits
    }

    pub fn dimacs(&self, lit: Lit) -> i64 {
        i64::from(self.variables[lit as usize / 2]) * if lit & 1 == 0 { 1 } else { -1 }
    }
}
