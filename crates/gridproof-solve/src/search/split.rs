//! One hard search over several threads, as cubes: every way to set the variables that conflicts turn on most.
//!
//! Each thread keeps one solver for all the cubes that it takes, so what it learns in one serves the next.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use gridproof_compile::Puzzle;
use gridproof_compile::compile::Compiled;
use gridproof_encode::{Interrupt, Lit};

use crate::backend::{self, Answer};
use crate::engine::Engine;
use crate::{Found, Settings, Stop};

/// Cubes differ widely in cost, so each thread gets two to this power of them.
const SPARE_DEPTH: usize = 4;

struct Shared<'a> {
    puzzle: &'a Puzzle,
    compiled: &'a Compiled,
    splitters: Vec<Lit>,
    next_cube: AtomicUsize,
    solutions: Mutex<Vec<Found>>,
    /// Set once two solutions are known, or a thread has failed.
    over: Arc<AtomicBool>,
}

/// The solutions found beyond those `known`, and an error if some cube was left unfinished.
pub fn find_two(
    puzzle: &Puzzle,
    compiled: &Compiled,
    settings: &Settings,
    known: &[Found],
) -> (Vec<Found>, Result<(), Stop>) {
    // Each thread holds a copy of the formula, and together they stay within the limit for one.
    let threads = settings.threads.min(settings.max_clauses / compiled.encoded.cnf.clause_count().max(1)).max(1);
    let depth = threads.ilog2() as usize + SPARE_DEPTH;
    let splitters = match Engine::most_contested(&compiled.encoded.cnf, depth, &settings.interrupt) {
        Ok(splitters) => splitters,
        Err(halt) => return (Vec::new(), Err(halt.into())),
    };
    let over = Arc::new(AtomicBool::new(false));
    let interrupt = Interrupt::when({
        let (over, callers) = (Arc::clone(&over), settings.interrupt.clone());
        move || over.load(Relaxed) || callers.fired()
    });
    let shared = Shared { puzzle, compiled, splitters, next_cube: 0.into(), solutions: known.to_vec().into(), over };
    let settings = Settings { interrupt, ..settings.clone() };
    let work = || shared.work(&settings).inspect_err(|_| shared.over.store(true, Relaxed));
    let results: Vec<_> = std::thread::scope(|scope| {
        // If the system refuses a thread, the others take its cubes.
        let others: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let own = work();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|_| Err(Stop::fault("a search thread panicked"))));
        joined.chain([own]).collect()
    });
    let worst = results.into_iter().filter_map(Result::err).max_by_key(|stop| *stop != Stop::Interrupted);
    let solutions = shared.solutions.into_inner().unwrap_or_else(PoisonError::into_inner).split_off(known.len());
    (solutions, worst.map_or(Ok(()), Err))
}

impl Shared<'_> {
    fn work(&self, settings: &Settings) -> Result<(), Stop> {
        let mut solver = backend::load(self.compiled, settings)?;
        loop {
            let number = self.next_cube.fetch_add(1, Relaxed);
            if number >> self.splitters.len() > 0 {
                return Ok(());
            }
            let places = (0..self.splitters.len()).rev();
            let cube: Vec<_> =
                self.splitters.iter().zip(places).map(|(lit, place)| lit.is(number >> place & 1 == 0)).collect();
            while let Answer::Satisfiable(assignment) = solver.solve(&cube)? {
                let found = Found::audited(self.puzzle, self.compiled.solution(self.puzzle.board(), &assignment))?;
                let blocking = self.compiled.blocking_clause(&found.solution);
                solver.add_clause(&blocking);
                // Cubes may split on witnesses, so one answer can turn up in several.
                let mut solutions = self.solutions.lock().unwrap_or_else(PoisonError::into_inner);
                if solutions.iter().all(|other| self.compiled.blocking_clause(&other.solution) != blocking) {
                    solutions.push(found);
                }
                self.over.fetch_or(solutions.len() > 1, Relaxed);
            }
        }
    }
}
