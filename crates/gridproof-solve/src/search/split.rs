//! One hard search over several threads, as cubes: every way to fill the cells that conflicts turn on most.
//!
//! Each thread keeps one solver for all the cubes that it takes, so what it learns in one serves the next. Cubes suit
//! flat puzzles. On others they can take ten times the work of one search, so there one thread searches without them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use gridproof_compile::Puzzle;
use gridproof_compile::compile::Compiled;
use gridproof_encode::{Interrupt, Lit};
use itertools::Itertools;

use crate::backend::{self, Answer, Backend};
use crate::cdcl::Cdcl;
use crate::{Found, Settings, Stop};

/// Cubes differ widely in cost, so there are at least so many for each thread.
const CUBES_PER_THREAD: usize = 16;

struct Shared<'a> {
    puzzle: &'a Puzzle,
    compiled: &'a Compiled,
    cubes: Vec<Vec<Lit>>,
    next_cube: AtomicUsize,
    finished_cubes: AtomicUsize,
    solutions: Mutex<Vec<Found>>,
    /// Set once every solution is known.
    exhausted: AtomicBool,
    /// Set then too, and once two solutions are known or a thread has failed.
    over: Arc<AtomicBool>,
}

/// The solutions found beyond those `known`, and an error if there may be others.
pub fn find_two(
    puzzle: &Puzzle,
    compiled: &Compiled,
    settings: &Settings,
    known: &[Found],
) -> (Vec<Found>, Result<(), Stop>) {
    // Each thread holds a copy of the formula, and together they stay within the limit for one.
    let threads = settings.threads.min(settings.max_clauses / compiled.encoded.cnf.clause_count().max(1)).max(1);
    let cubes = match cubes(compiled, threads * CUBES_PER_THREAD, &settings.interrupt) {
        Ok(cubes) => cubes,
        Err(stop) => return (Vec::new(), Err(stop)),
    };
    let over = Arc::new(AtomicBool::new(false));
    let interrupt = Interrupt::when({
        let (over, callers) = (Arc::clone(&over), settings.interrupt.clone());
        move || over.load(Relaxed) || callers.fired()
    });
    let (next_cube, finished_cubes, exhausted, solutions) = (0.into(), 0.into(), false.into(), known.to_vec().into());
    let shared = Shared { puzzle, compiled, cubes, next_cube, finished_cubes, solutions, exhausted, over };
    let settings = Settings { interrupt, ..settings.clone() };
    let work = |whole| shared.work(whole, &settings).inspect_err(|_| shared.over.store(true, Relaxed));
    let results: Vec<_> = std::thread::scope(|scope| {
        // If the system refuses a thread, the others take its cubes.
        let others: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, || work(false)).ok()).collect();
        let own = work(!compiled.prospect.is_flat);
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|_| Err(Stop::fault("a search thread panicked"))));
        joined.chain([own]).collect()
    });
    let fault = results.into_iter().filter_map(Result::err).find(|stop| *stop != Stop::Interrupted);
    let stop = fault.or((!shared.exhausted.into_inner()).then_some(Stop::Interrupted));
    let solutions = shared.solutions.into_inner().unwrap_or_else(PoisonError::into_inner).split_off(known.len());
    (solutions, stop.map_or(Ok(()), Err))
}

/// Every way to fill a few cells: `wanted` or more, unless too few cells are open.
fn cubes(compiled: &Compiled, wanted: usize, interrupt: &Interrupt) -> Result<Vec<Vec<Lit>>, Stop> {
    let mut cubes = vec![Vec::new()];
    for values in Cdcl::most_contested(&compiled.encoded.cnf, compiled.answer_values(), interrupt)? {
        if cubes.len() >= wanted {
            break;
        }
        cubes = cubes.iter().cartesian_product(values).map(|(cube, lit)| [cube, &[lit][..]].concat()).collect();
    }
    Ok(cubes)
}

impl Shared<'_> {
    fn work(&self, whole: bool, settings: &Settings) -> Result<(), Stop> {
        let mut solver = backend::load(self.compiled, settings)?;
        if whole {
            self.exhaust(&mut *solver, &[])?;
            self.finish();
            return Ok(());
        }
        while let Some(cube) = self.cubes.get(self.next_cube.fetch_add(1, Relaxed)) {
            self.exhaust(&mut *solver, cube)?;
            if self.finished_cubes.fetch_add(1, Relaxed) + 1 == self.cubes.len() {
                self.finish();
            }
        }
        Ok(())
    }

    fn exhaust(&self, solver: &mut dyn Backend, cube: &[Lit]) -> Result<(), Stop> {
        while let Answer::Satisfiable(assignment) = solver.solve(cube)? {
            let found = Found::audited(self.puzzle, self.compiled.solution(self.puzzle.board(), &assignment))?;
            let blocking = self.compiled.blocking_clause(&found.solution);
            solver.add_clause(&blocking);
            // It may be known from the first try, or from another thread.
            let mut solutions = self.solutions.lock().unwrap_or_else(PoisonError::into_inner);
            if solutions.iter().all(|other| self.compiled.blocking_clause(&other.solution) != blocking) {
                solutions.push(found);
            }
            self.over.fetch_or(solutions.len() > 1, Relaxed);
        }
        Ok(())
    }

    fn finish(&self) {
        self.exhausted.store(true, Relaxed);
        self.over.store(true, Relaxed);
    }
}
