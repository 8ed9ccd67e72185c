//! Measures encodings, and makes instances to measure them on.

mod generate;
mod shuffle;

use std::ops::ControlFlow;
use std::sync::Arc;

use gridproof_compile::compile::Compiled;
use gridproof_compile::{AreaKind, Board, Puzzle, Solution};
use gridproof_encode::{Cnf, Lit};

use crate::session::Session;
use crate::unit_propagation::Propagation;
use crate::{Limit, Settings, SolveError, Stats, Stop, Verdict};
pub use generate::{GenerateError, Recipe, generate};
use shuffle::Shuffled;

/// One run of find, block and find again, on one formula in one solver.
#[derive(Debug)]
pub struct Trial {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The grid digits of the first solution found.
    solution: Option<Vec<Option<i32>>>,
    /// What the run cost.
    pub stats: Stats,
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

    /// Whether both reached a verdict, and differ in it or in the one solution.
    pub fn contradicts(&self, other: &Self) -> bool {
        match (self.verdict, other.verdict) {
            (Verdict::Unknown, _) | (_, Verdict::Unknown) => false,
            (Verdict::Unique, Verdict::Unique) => self.solution != other.solution,
            (ours, theirs) => ours != theirs,
        }
    }
}

/// The same settings, with the solver seeing each formula in an order drawn from `seed`.
fn shuffled(settings: &Settings, seed: u64) -> Settings {
    Settings { backend: Some(Arc::new(Shuffled { seed, solver: settings.backend.clone() })), ..settings.clone() }
}

/// Checks a puzzle under exactly the options of `settings`: nothing escalates or races.
pub fn trial(puzzle: &Puzzle, settings: &Settings, seed: u64) -> Result<Trial, SolveError> {
    let mut trial = Trial { verdict: Verdict::Unknown, solution: None, stats: Stats::default(), compiled: None };
    let run = Session::open(puzzle, &settings.request(), &shuffled(settings, seed)).and_then(|mut session| {
        let decided = decide(&mut session);
        (trial.stats, trial.compiled) = (session.stats, Some(session.compiled));
        let (verdict, solution) = decided?;
        let digits = |solution: Solution| grid_cells(puzzle.board()).map(|cell| solution.digit_at(cell)).collect();
        (trial.verdict, trial.solution) = (verdict, solution.map(digits));
        Ok(())
    });
    Stop::finished(run).map(|_| trial)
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

#[test]
fn only_settled_trials_can_contradict_each_other() {
    let trial =
        |verdict, digit| Trial { verdict, solution: Some(vec![Some(digit)]), stats: Stats::default(), compiled: None };
    assert!(trial(Verdict::Unique, 1).contradicts(&trial(Verdict::Multiple, 1)));
    assert!(trial(Verdict::Unique, 1).contradicts(&trial(Verdict::Unique, 2)));
    assert!(!trial(Verdict::Multiple, 1).contradicts(&trial(Verdict::Multiple, 2)));
    assert!(!trial(Verdict::Unknown, 1).contradicts(&trial(Verdict::None, 1)));
}
