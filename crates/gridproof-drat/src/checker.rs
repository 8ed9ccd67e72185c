//! Forward checking: each added clause must be RUP, or RAT on its first literal.
//!
//! Wetzler, Heule and Hunt, "DRAT-trim: efficient checking and trimming using expressive clausal proofs", SAT 2014.

use std::io::BufRead;

use crate::Error;
use crate::clauses::{Clauses, Lit};
use crate::names::Names;
use crate::proof::{Proof, Step};

/// A formula, ready to have a proof checked against it.
#[derive(Default)]
pub struct Checker {
    clauses: Clauses,
    names: Names,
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
            let sorted = self.names.sorted(clause, &mut self.clauses);
            self.add(&sorted);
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
                let sorted = self.names.sorted(&clause, &mut self.clauses);
                match step {
                    Step::Delete => _ = self.clauses.delete(&sorted),
                    Step::Add if self.follows(&sorted, clause.first()) => self.add(&sorted),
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

    fn add(&mut self, sorted: &[Lit]) {
        self.conflicting = !self.clauses.is_satisfied(sorted) && self.clauses.add(sorted).1.is_some();
    }

    fn follows(&mut self, lemma: &[Lit], pivot: Option<&i32>) -> bool {
        self.clauses.refutes_negation_of(lemma.iter().copied())
            || pivot.is_some_and(|&pivot| {
                let pivot = self.names.lit(pivot, &mut self.clauses);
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
}
