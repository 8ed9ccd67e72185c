//! Measures encodings, and makes instances to measure them on.

mod climb;
mod conflicts;
mod generate;
mod shuffle;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridproof_compile::compile::{Compiled, compile};
use gridproof_compile::{AreaKind, Board, Puzzle, Solution, origin};
use gridproof_encode::{Cnf, Lit};

use crate::backend::{Account, config_for};
use crate::session::Session;
use crate::stats::timed;
use crate::unit_propagation::Propagation;
use crate::{Limit, Settings, SolveError, Stats, Stop, Verdict};
pub use climb::{Summit, climb};
use conflicts::Counting;
pub use generate::{GenerateError, Recipe, generate};
use shuffle::Shuffled;

/// One run of find, block and find again, on one formula in one solver.
#[derive(Debug)]
pub struct Trial {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The grid digits of the only solution.
    pub solution: Option<Vec<Option<i32>>>,
    /// What the run cost.
    pub stats: Stats,
    /// The solver's own figures.
    pub account: Account,
    /// The formula before shuffling; `None` if time ran out before it was loaded.
    #[doc(hidden)]
    pub compiled: Option<Compiled>,
}

impl Trial {
    /// The formula before shuffling; `None` if time ran out before it was loaded.
    pub fn cnf(&self) -> Option<&Cnf> {
        self.compiled.as_ref().map(|compiled| &compiled.encoded.cnf)
    }

    /// How many of the grid's candidates unit propagation alone removes from that formula, and how many there are.
    pub fn removed_by_propagation(&self, board: &Board) -> Option<(usize, usize)> {
        self.compiled.as_ref().map(|compiled| removed_by_propagation(board, compiled))
    }

    /// The variables and clauses of that formula for each kind of clue, and for `board`, `house`, `pieces`, `liars`
    /// and `implied`. A shared definition counts for its first user.
    pub fn sizes(&self, puzzle: &Puzzle) -> BTreeMap<&'static str, (usize, usize)> {
        let mut sizes = BTreeMap::<_, (usize, usize)>::new();
        for run in self.compiled.iter().flat_map(|compiled| &compiled.encoded.runs) {
            let size = sizes.entry(origin::kind(puzzle, run.origin)).or_default();
            *size = (size.0 + run.variables, size.1 + run.clauses.len());
        }
        sizes
    }
}

/// Checks a puzzle under exactly the options of `settings`: nothing escalates or races. The solver sees the formula in
/// an order drawn from `seed`.
pub fn trial(puzzle: &Puzzle, settings: &Settings, seed: u64) -> Result<Trial, SolveError> {
    let (stats, account) = Default::default();
    let mut trial = Trial { verdict: Verdict::Unknown, solution: None, stats, account, compiled: None };
    let run = open(puzzle, settings, seed, u64::MAX).and_then(|mut session| {
        let decided = decide(&mut session);
        (trial.stats, trial.account) = (session.stats, session.backend.account());
        trial.compiled = Some(session.compiled);
        let (verdict, solution) = decided?;
        let digits = |solution: Solution| grid_cells(puzzle.board()).map(|cell| solution.digit_at(cell)).collect();
        (trial.verdict, trial.solution) = (verdict, solution.filter(|_| verdict == Verdict::Unique).map(digits));
        Ok(())
    });
    Stop::finished(run).map(|_| trial)
}

/// The shuffled formula in the solver of the settings, or in a varisat that stops soon after `most` conflicts.
fn open<'a>(puzzle: &'a Puzzle, settings: &Settings, seed: u64, most: u64) -> Result<Session<'a>, Stop> {
    let mut stats = Stats::default();
    let compiled = timed(&mut stats.compiling, || compile(puzzle, &settings.request()))?;
    let varisat = || Arc::new(Counting { config: config_for(&compiled), most }) as _;
    let shuffled = Shuffled { seed, solver: settings.backend.clone().unwrap_or_else(varisat) };
    Session::load(puzzle, compiled, &Settings { backend: Some(Arc::new(shuffled)), ..settings.clone() }, stats)
}

fn decide(session: &mut Session<'_>) -> Result<(Verdict, Option<Solution>), Stop> {
    let mut solutions = Vec::new();
    session.find_and_block(&[], None, Limit::NONE, |found| {
        solutions.push(found.solution);
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok((Verdict::of(solutions.len(), true), solutions.into_iter().next()))
}

fn grid_cells(board: &Board) -> impl Iterator<Item = usize> {
    let cells = board.areas_of(AreaKind::Grid).flat_map(|grid| grid.start..grid.start + grid.count);
    cells.filter(|&cell| !board.is_black(cell))
}

/// The literal of each digit in each cell of a grid.
fn candidates(board: &Board, compiled: &Compiled) -> Vec<Lit> {
    let digits = |cell| board.digits().iter().map(move |digit| compiled.holds(cell, digit));
    grid_cells(board).flat_map(digits).collect()
}

/// How many of the grid's candidates are false with no decision made, and how many there are. A conflict removes all.
#[doc(hidden)]
pub fn removed_by_propagation(board: &Board, compiled: &Compiled) -> (usize, usize) {
    let candidates = candidates(board, compiled);
    let removed = |propagation: Propagation<'_>| candidates.iter().filter(|&&lit| propagation.is_true(!lit)).count();
    (Propagation::of(&compiled.encoded.cnf).map_or(candidates.len(), removed), candidates.len())
}
