//! What a solver has written in the grid.

use gridproof_encode::ValueSet;

use crate::theory::{Candidate, Theory};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// By variable: its candidates.
    pub domains: Vec<ValueSet>,
    /// By variable: whether its value is written in, and has been taken from its rivals.
    pub placed: Vec<bool>,
    /// How many times the fog has lifted.
    pub lifted: usize,
}

impl Position {
    pub fn blank(theory: &Theory<'_>) -> Self {
        Self { domains: theory.declared().to_vec(), placed: vec![false; theory.subjects.len()], lifted: 0 }
    }

    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        candidate.is_in(&self.domains)
    }

    pub fn value(&self, var: usize) -> Option<i32> {
        self.domains[var].only().filter(|_| self.placed[var])
    }

    pub fn placements(&self) -> impl Iterator<Item = Candidate> {
        (0..self.placed.len()).filter_map(|var| Some(Candidate { var, value: self.value(var)? }))
    }

    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        self.domains[candidate.var] -= ValueSet::single(candidate.value);
    }

    #[inline]
    pub fn restore(&mut self, candidate: Candidate) {
        self.domains[candidate.var] |= ValueSet::single(candidate.value);
    }

    pub fn place(&mut self, candidate: Candidate, theory: &Theory<'_>) {
        self.domains[candidate.var] &= ValueSet::single(candidate.value);
        self.placed[candidate.var] = true;
        for link in theory.links.of(candidate.var, self.lifted) {
            self.domains[link.other] -= link.bars(candidate.value);
        }
    }

    /// Goes on to a later state of the fog, whose new links may remove more rivals of what is placed.
    pub fn lift(&mut self, lifted: usize, theory: &Theory<'_>) {
        if std::mem::replace(&mut self.lifted, lifted) != lifted {
            for candidate in self.placements().collect::<Vec<_>>() {
                self.place(candidate, theory);
            }
        }
    }

    pub fn open_among(&self, vars: &[usize]) -> usize {
        vars.iter().filter(|&&var| !self.placed[var]).count()
    }

    /// The candidates that are open, variable by variable.
    pub fn open<'a>(&'a self, theory: &'a Theory<'_>) -> impl Iterator<Item = Candidate> + 'a {
        theory.named().filter(|&var| !self.placed[var]).flat_map(|var| Candidate::each(var, self.domains[var]))
    }
}
