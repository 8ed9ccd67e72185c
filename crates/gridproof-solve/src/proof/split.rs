//! Splits a puzzle into cubes where the search would branch, always the cube that looks hardest.
//!
//! Heule, Kullmann, Wieringa and Biere, "Cube and conquer: guiding CDCL SAT solvers by lookaheads", HVC 2011.

use std::collections::BinaryHeap;

use gridproof_compile::Puzzle;
use gridproof_compile::compile::{Presolved, Request, Target};
use gridproof_encode::propagation::{Network, Propagation};
use gridproof_encode::{Halt, IntVar, Interrupt, ValueSet};
use itertools::Itertools;

use super::cube::{Cube, numbering};
use crate::search::{Restriction, Search, Wanted};
use crate::symmetry::Symmetry;
use crate::{Assumption, Limit, Settings};

/// The search that shows where the conflicts are, and that from which a cube's size is estimated.
const WARM_UP: Limit = Limit::millis(100);
const PROBE: Limit = Limit::millis(5);
/// The search in a cube that is not worth splitting. varisat takes some twenty times as long.
const SMALL: Limit = Limit::millis(3);
/// Each cube loads the formula anew, so a large formula has fewer.
const SMALL_PER_CLAUSE: Limit = Limit(25);
const MOST_UNASKED: usize = 1024;

/// How many cubes to make.
#[derive(Clone, Copy, Debug)]
pub enum Cubes {
    /// So many, unless propagation settles them all sooner.
    Asked(usize),
    /// As many as make the proof of a formula with so many clauses quickest.
    Suiting(usize),
}

/// Cubes of which each solution satisfies exactly one, the hardest first. A puzzle that stays whole has the empty cube.
/// If `ordered`, they are chosen for the puzzle with the cells of [`in_order`](super::in_order) filled.
pub fn split(puzzle: &Puzzle, settings: &Settings, cubes: Cubes, ordered: bool) -> Result<Vec<Cube>, Halt> {
    let mut presolved = Presolved::new(puzzle, &Request { target: Target::Search, ..settings.request() })?;
    let (most, small) = match cubes {
        Cubes::Asked(count) => (count, 0),
        Cubes::Suiting(clauses) if presolved.features.is_flat => {
            (MOST_UNASKED, SMALL.max(SMALL_PER_CLAUSE.times(clauses as u64)).0)
        }
        // On choices, counts and automata, what is learnt in one cube would have to be learnt again in every other.
        Cubes::Suiting(_) => return Ok(vec![Cube::new()]),
    };
    if let Some(symmetry) = Symmetry::of(&presolved, puzzle).filter(|_| ordered) {
        presolved.forbid(symmetry.in_order.iter().map(|&Assumption(var, digit)| (var, !digit)))?;
    }
    presolved.strengthen()?;
    let (network, answers) = (presolved.take_network()?, &presolved.variables.answers);
    let search = Search::new(network.clone(), answers);
    let mut prober = Prober { search, network, answers, interrupt: &settings.interrupt };
    prober.work_in(&[], WARM_UP)?;
    let (mut open, mut settled, mut fresh) = (BinaryHeap::new(), Vec::new(), vec![Vec::new()]);
    while !fresh.is_empty() {
        for cube in fresh.drain(..) {
            let work = prober.work_in(&cube, PROBE)?;
            match prober.halves(&cube)? {
                Some(halves) => open.push((work, cube, halves)),
                None => settled.push(cube),
            }
        }
        let is_due = open.len() + settled.len() < most && open.peek().is_some_and(|&(work, ..)| work >= small);
        if let Some((_, cube, halves)) = is_due.then(|| open.pop()).flatten() {
            fresh.extend(halves.map(|half| [&cube[..], &[half]].concat()));
        }
    }
    let numbered = numbering(&presolved.model);
    let literals = |cube: Vec<Restriction>| {
        let is_banned =
            |&(var, value): &(IntVar, i32)| cube.iter().any(|half| half.0 == var && !half.1.contains(value));
        numbered.iter().positions(is_banned).map(|position| -(position as i32) - 1).collect()
    };
    Ok(open.into_sorted_vec().into_iter().rev().map(|(_, cube, _)| cube).chain(settled).map(literals).collect())
}

struct Prober<'a> {
    search: Search,
    network: Network,
    answers: &'a [IntVar],
    interrupt: &'a Interrupt,
}

impl Prober<'_> {
    /// An estimate of the work of searching the whole cube.
    fn work_in(&mut self, cube: &[Restriction], limit: Limit) -> Result<u64, Halt> {
        let before = self.search.work();
        self.search.start(cube, false, None);
        self.search.run(limit, 1, Wanted { most: u64::MAX, sampling: 1 << 8 }, self.interrupt)?;
        let done = if self.search.is_exhausted() { 1.0 } else { self.search.progress() };
        // Among cubes in which the search gets nowhere, the shortest is the largest.
        Ok(((self.search.work() - before) as f64 / done.max(1e-9 * (1 + cube.len()) as f64)) as u64)
    }

    /// The low and the high values of the variable with most recent conflicts for each value that it has left.
    fn halves(&mut self, cube: &[Restriction]) -> Result<Option<[Restriction; 2]>, Halt> {
        self.network.backtrack(0);
        if self.network.propagate(u64::MAX, self.interrupt)? == Propagation::Conflict {
            return Ok(None);
        }
        self.network.push_level();
        cube.iter().for_each(|&(var, values)| self.network.restrict(var, values));
        if self.network.propagate(u64::MAX, self.interrupt)? == Propagation::Conflict {
            return Ok(None);
        }
        let values = |var: IntVar| self.network.domains()[var.index()];
        let merit = |var: IntVar| self.search.weight(var) / values(var).len() as f32;
        let open = self.answers.iter().copied().filter(|&var| values(var).has_several());
        Ok(open.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).and_then(|var| {
            let high = ValueSet::range(values(var).iter().nth(values(var).len() / 2)?, 63);
            Some([(var, !high), (var, high)])
        }))
    }
}
