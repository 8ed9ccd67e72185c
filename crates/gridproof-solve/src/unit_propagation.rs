//! Unit propagation alone, for measuring a formula and for splitting it.

use gridproof_encode::{Cnf, Lit};

pub struct Propagation<'a> {
    /// For each literal, the clauses that contain it.
    occurrences: Vec<Vec<&'a [Lit]>>,
    values: Vec<bool>,
    trail: Vec<Lit>,
}

impl<'a> Propagation<'a> {
    /// What the unit clauses imply; `None` if that is a conflict.
    pub fn of(cnf: &'a Cnf) -> Option<Self> {
        let codes = 2 * (cnf.variable_count() + 1);
        let mut propagation = Self { occurrences: vec![Vec::new(); codes], values: vec![false; codes], trail: vec![] };
        propagation.values[Lit::TRUE.code()] = true;
        for clause in cnf.clauses() {
            clause.iter().for_each(|lit| propagation.occurrences[lit.code()].push(clause));
        }
        (cnf.clauses().all(|clause| propagation.visit(clause)) && propagation.propagate(0)).then_some(propagation)
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.code()]
    }

    /// How many variables have a value.
    pub fn assigned(&self) -> usize {
        self.trail.len()
    }

    /// Calls `look` with the literals true and propagated, then takes them back; `None` if they conflict.
    pub fn under<T>(&mut self, lits: &[Lit], look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let kept = self.trail.len();
        let seen = (lits.iter().all(|&lit| self.visit(&[lit])) && self.propagate(kept)).then(|| look(self));
        self.trail.drain(kept..).for_each(|lit| self.values[lit.code()] = false);
        seen
    }

    fn propagate(&mut self, mut next: usize) -> bool {
        while let Some(falsified) = self.trail.get(next).map(|&lit| (!lit).code()) {
            next += 1;
            if !(0..self.occurrences[falsified].len()).all(|place| self.visit(self.occurrences[falsified][place])) {
                return false;
            }
        }
        true
    }

    /// Makes a clause's last open literal true. Returns false if it has none.
    fn visit(&mut self, clause: &[Lit]) -> bool {
        let mut open = clause.iter().copied().filter(|&lit| !self.is_true(!lit));
        let Some(first) = open.next() else { return false };
        if !self.is_true(first) && open.all(|other| other == first) {
            self.values[first.code()] = true;
            self.trail.push(first);
        }
        true
    }
}
