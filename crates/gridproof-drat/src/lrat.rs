//! Turns DRAT into LRAT, in which each step lists the clauses that it follows from.
//!
//! Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient certified RAT verification", CADE 2017.

use std::io::{BufRead, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::clauses::{ASSUMED, Clauses, Lit, Place};
use crate::names::Names;
use crate::proof::{Proof, Step};

/// Writes one LRAT refutation of a formula, from DRAT refutations of its cubes and of what those leave.
///
/// Each clause that is derived under a cube gets the cube's negation as further literals, so that it follows from the
/// formula alone. That holds for RUP steps only, and any other is refused.
pub struct Lrat<W> {
    out: W,
    /// The highest number that a clause has had.
    last: u64,
    /// The negation of each cube that has been refuted, with its number.
    excluded: Vec<(u64, Vec<i32>)>,
}

impl<W: Write> Lrat<W> {
    /// A writer for a formula of so many clauses.
    pub fn new(out: W, clauses: u64) -> Self {
        Self { out, last: clauses, excluded: Vec::new() }
    }

    /// Derives the negation of the cube from a proof that refutes the formula with the cube's literals as unit clauses.
    /// The empty cube comes last: its proof may use the negations of all others, and it ends in the empty clause.
    pub fn refute<'a>(
        &mut self,
        formula: impl IntoIterator<Item = &'a [i32]>,
        cube: &[i32],
        proof: impl BufRead,
        stop: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let excluded = if cube.is_empty() { std::mem::take(&mut self.excluded) } else { Vec::new() };
        let mut piece = Piece::new(self);
        piece.negation = piece.names.sorted(cube, &mut piece.clauses).into_iter().map(|lit| lit ^ 1).collect();
        if piece.clauses.assume(piece.negation.iter().map(|lit| lit ^ 1)).is_some() {
            // It contradicts itself, so its negation says nothing.
            return Ok(());
        }
        piece.settled = piece.clauses.trail().len();
        (1..).zip(formula).try_for_each(|(number, clause)| piece.load(number, clause))?;
        excluded.iter().try_for_each(|(number, clause)| piece.load(*number, clause))?;
        let (mut proof, mut clause, mut steps) = (Proof::new(proof)?, Vec::new(), 0);
        while piece.refutation.is_none() {
            if steps % 64 == 0 && stop() {
                return Err(Error::Interrupted);
            }
            steps += 1;
            match proof.next_step(&mut clause)?.ok_or(Error::Unfinished)? {
                Step::Delete => piece.delete(&clause)?,
                Step::Add => piece.derive(&clause, steps)?,
            }
        }
        if !cube.is_empty() {
            let mut spent: Vec<u64> = piece.own.into_iter().filter(|&own| Some(own) != piece.refutation).collect();
            spent.sort_unstable();
            self.delete(&spent)?;
            self.excluded.push((self.last, cube.iter().map(|literal| -literal).collect()));
        }
        Ok(())
    }

    fn add(&mut self, literals: impl Iterator<Item = i64>, hints: &[u64]) -> Result<u64, Error> {
        self.last += 1;
        let numbers = [self.last as i64].into_iter().chain(literals).chain([0]);
        let mut numbers = numbers.chain(hints.iter().map(|&hint| hint as i64));
        numbers.try_for_each(|number| write!(self.out, "{number} ")).map_err(Error::Output)?;
        self.out.write_all(b"0\n").map(|()| self.last).map_err(Error::Output)
    }

    fn delete(&mut self, numbers: &[u64]) -> Result<(), Error> {
        write!(self.out, "{} d ", self.last).map_err(Error::Output)?;
        numbers.iter().try_for_each(|number| write!(self.out, "{number} ")).map_err(Error::Output)?;
        self.out.write_all(b"0\n").map_err(Error::Output)
    }
}

/// The refutation of one cube.
struct Piece<'a, W> {
    lrat: &'a mut Lrat<W>,
    clauses: Clauses,
    names: Names,
    /// The negation of the cube.
    negation: Vec<Lit>,
    numbers: FxHashMap<Place, u64>,
    /// For a literal that is false for good, other than by the cube itself, the clause that says so.
    units: FxHashMap<Lit, u64>,
    /// How much of the trail is true for good and has such a clause.
    settled: usize,
    /// The live clauses that were derived under this cube.
    own: FxHashSet<u64>,
    refutation: Option<u64>,
}

impl<'a, W: Write> Piece<'a, W> {
    fn new(lrat: &'a mut Lrat<W>) -> Self {
        let (clauses, names, negation, numbers, units, own) = Default::default();
        Self { lrat, clauses, names, negation, numbers, units, settled: 0, own, refutation: None }
    }

    fn load(&mut self, mut number: u64, clause: &[i32]) -> Result<(), Error> {
        let sorted = self.names.sorted(clause, &mut self.clauses);
        if self.refutation.is_some() || self.clauses.is_satisfied(&sorted) {
            return Ok(());
        }
        if sorted.len() < clause.len() && !is_tautology(&sorted) {
            // Some checkers would not take it for a unit while the literal that it repeats is open.
            number = self.write(&sorted, &[number])?;
        }
        self.store(&sorted, number)
    }

    fn derive(&mut self, clause: &[i32], step: u64) -> Result<(), Error> {
        let sorted = self.names.sorted(clause, &mut self.clauses);
        if self.clauses.is_satisfied(&sorted) || is_tautology(&sorted) {
            return Ok(());
        }
        let conflict = self.clauses.assume(sorted.iter().map(|lit| lit ^ 1)).ok_or(Error::NotRup(step))?;
        let hints = self.hints(conflict, &sorted);
        self.clauses.backtrack(self.settled);
        let number = self.write(&sorted, &hints)?;
        self.store(&sorted, number)
    }

    fn delete(&mut self, clause: &[i32]) -> Result<(), Error> {
        let sorted = self.names.sorted(clause, &mut self.clauses);
        // Other cubes still need the formula's clauses.
        match self.clauses.delete(&sorted).and_then(|place| self.own.take(&self.numbers[&place])) {
            Some(number) => self.lrat.delete(&[number]),
            None => Ok(()),
        }
    }

    /// Adds a clause, and writes a step for each literal that is then true for good.
    fn store(&mut self, sorted: &[Lit], number: u64) -> Result<(), Error> {
        let (place, conflict) = self.clauses.add(sorted);
        self.numbers.insert(place, number);
        while let Some(&(lit, reason)) = self.clauses.trail().get(self.settled) {
            let unit = self.write(&[lit], &self.settled_hints(reason))?;
            self.units.insert(lit ^ 1, unit);
            self.settled += 1;
        }
        self.refutation = conflict.map(|conflict| self.write(&[], &self.settled_hints(conflict))).transpose()?;
        Ok(())
    }

    /// The units against a clause's literals, and then the clause.
    fn settled_hints(&self, place: Place) -> Vec<u64> {
        let units = self.clauses.at(place).iter().filter_map(|lit| self.units.get(lit));
        units.copied().chain([self.numbers[&place]]).collect()
    }

    /// The clauses that lead from the negated lemma to the conflict, in the order in which they become units.
    fn hints(&self, conflict: Place, lemma: &[Lit]) -> Vec<u64> {
        let mut needed: FxHashSet<Lit> = self.clauses.at(conflict).iter().copied().collect();
        let mut hints = vec![self.numbers[&conflict]];
        for &(lit, reason) in self.clauses.trail()[self.settled..].iter().rev() {
            if reason != ASSUMED && needed.contains(&(lit ^ 1)) {
                needed.extend(self.clauses.at(reason));
                hints.push(self.numbers[&reason]);
            }
        }
        let unassumed = needed.iter().filter(|lit| lemma.binary_search(lit).is_err());
        hints.extend(unassumed.filter_map(|lit| self.units.get(lit)));
        hints.reverse();
        hints
    }

    fn write(&mut self, sorted: &[Lit], hints: &[u64]) -> Result<u64, Error> {
        let lits = sorted.iter().chain(self.negation.iter().filter(|lit| sorted.binary_search(lit).is_err()));
        let number = self.lrat.add(lits.map(|&lit| self.names.dimacs(lit)), hints)?;
        self.own.insert(number);
        Ok(number)
    }
}

fn is_tautology(sorted: &[Lit]) -> bool {
    sorted.windows(2).any(|pair| pair[0] ^ 1 == pair[1])
}
