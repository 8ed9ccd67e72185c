//! Forward checking: each added clause must be RUP, or RAT on its first literal.
//!
//! Wetzler, Heule and Hunt, "DRAT-trim: efficient checking and trimming using expressive clausal proofs", SAT 2014.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use crate::Error;
use crate::clauses::{Clauses, Lit};
use crate::proof::{Proof, Step};

/// A formula, ready to have a proof checked against it.
#[derive(Default)]
pub struct Checker {
    clauses: Clauses,
    /// Dense numbers, so that a huge variable costs no more than a small one.
    variables: FxHashMap<u32, Lit>,
    /// Unit propagation gives a conflict, so every clause follows.
    conflicting: bool,
}

impl Checker {
    /// A checker for the formula with no clauses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clause of the formula, as DIMACS literals without the closing 0.
    pub fn add_clause(&mut self, clause: &[i32]) {
        if !self.conflicting {
            let sorted = self.sorted(clause);
            self.conflicting = self.clauses.add(&sorted);
        }
    }

    /// Checks that the proof reaches the empty clause, and returns how many clauses it added on the way, that one
    /// included. `stop` is asked now and then whether to give up.
    pub fn check(mut self, proof: impl BufRead, stop: impl Fn() -> bool) -> Result<u64, Error> {
        let mut proof = Proof::new(proof)?;
        let mut clause = Vec::new();
        let (mut steps, mut lemmas) = (0, 0);
        while let Some(step) = proof.next_step(&mut clause)? {
            if steps % 64 == 0 && stop() {
                return Err(Error::Interrupted);
            }
            steps += 1;
            if !self.conflicting {
                let sorted = self.sorted(&clause);
                match step {
                    Step::Delete => self.clauses.delete(&sorted),
                    Step::Add if self.follows(&sorted, clause.first()) => self.conflicting = self.clauses.add(&sorted),
                    Step::Add => return Err(Error::Unjustified(steps)),
                }
            }
            lemmas += u64::from(step == Step::Add);
            if step == Step::Add && clause.is_empty() {
                return Ok(lemmas);
            }
        }
        Err(Error::Unfinished)
    }

    fn follows(&mut self, lemma: &[Lit], pivot: Option<&i32>) -> bool {
        self.clauses.refutes_negation_of(lemma.iter().copied())
            || pivot.is_some_and(|&pivot| {
                let pivot = self.lit(pivot);
                self.is_rat(lemma, pivot)
            })
    }

    /// Whether every resolvent on the pivot is RUP, given that the lemma itself is not.
    fn is_rat(&mut self, lemma: &[Lit], pivot: Lit) -> bool {
        // A false pivot has a unit clause against it, whose resolvent is no better than the lemma.
        !self.clauses.is_false(pivot)
            && self.clauses.containing(pivot ^ 1).iter().all(|other| {
                let rest = other.iter().filter(|&&lit| lit != pivot ^ 1);
                self.clauses.refutes_negation_of(lemma.iter().chain(rest).copied())
            })
    }

    fn lit(&mut self, literal: i32) -> Lit {
        let positive = self.variables.entry(literal.unsigned_abs()).or_insert_with(|| self.clauses.new_variable());
        *positive | Lit::from(literal < 0)
    }

    fn sorted(&mut self, clause: &[i32]) -> Vec<Lit> {
        let mut lits: Vec<_> = clause.iter().map(|&literal| self.lit(literal)).collect();
        lits.sort_unstable();
        lits.dedup();
        lits
    }
}
