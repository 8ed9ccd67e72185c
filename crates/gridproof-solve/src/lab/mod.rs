//! Measures encodings, and makes instances to measure them on.

mod generate;
mod shuffle;

use std::sync::Arc;

use gridproof_compile::compile::Compiled;
use gridproof_compile::{AreaKind, Board, Puzzle, Solution};
use gridproof_encode::Lit;

use crate::session::Session;
use crate::unit_propagation::Propagation;
use crate::{Settings, SolveError, Stats, Stop, Verdict};
pub use generate::{GenerateError, Recipe, generate};
use shuffle::Shuffled;

/// One run of find, block and find again, on one formula in one solver.
#[derive(Debug)]
pub struct Trial {
    pub verdict: Verdict,
    /// The first solution found.
    pub solution: Option<Solution>,
    pub stats: Stats,
    /// The formula before shuffling; `None` if time ran out before it was loaded.
    pub compiled: Option<Compiled>,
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
        (trial.verdict, trial.solution) = decided?;
        Ok(())
    });
    Stop::finished(run).map(|_| trial)
}

fn decide(session: &mut Session<'_>) -> Result<(Verdict, Option<Solution>), Stop> {
    let Some(first) = session.find(&[])? else { return Ok((Verdict::None, None)) };
    session.block(&first.solution);
    let verdict = if session.find(&[])?.is_some() { Verdict::Multiple } else { Verdict::Unique };
    Ok((verdict, Some(first.solution)))
}

/// The literal of each digit in each cell of a grid.
fn candidates(board: &Board, compiled: &Compiled) -> Vec<Lit> {
    let cells = board.areas_of(AreaKind::Grid).flat_map(|grid| grid.start..grid.start + grid.count);
    let digits = |cell| board.digits().iter().map(move |digit| compiled.holds(cell, digit));
    cells.filter(|&cell| !board.is_black(cell)).flat_map(digits).collect()
}

/// How many of the grid's candidates are false with no decision made, and how many there are. A conflict removes all.
pub fn removed_by_propagation(board: &Board, compiled: &Compiled) -> (usize, usize) {
    let candidates = candidates(board, compiled);
    let removed = |propagation: Propagation<'_>| candidates.iter().filter(|&&lit| propagation.is_true(!lit)).count();
    (Propagation::of(&compiled.encoded.cnf).map_or(candidates.len(), removed), candidates.len())
}
