//! One hard formula over several threads, as cubes: every way to fill the cells that conflicts turn on most.
//!
//! Each thread keeps one solver for all the cubes that it takes, so what it learns in one serves the next. Cubes suit
//! flat puzzles. On others they can take ten times the work of one search, so there one thread searches without them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use gridproof_compile::Puzzle;
use gridproof_compile::compile::Compiled;
use gridproof_encode::{Interrupt, Lit};
use itertools::Itertools;

use crate::cdcl::Cdcl;
use crate::session::Session;
use crate::threads::{self, lock};
use crate::{Found, Limit, Settings, Stats, Stop};

/// Cubes differ widely in cost, so there are at least so many for each thread.
const CUBES_PER_THREAD: usize = 16;

/// Adds different solutions to `found` until it has `most`. Returns whether there is no other.
pub fn solutions(
    puzzle: &Puzzle,
    compiled: &Compiled,
    settings: &Settings,
    threads: usize,
    most: usize,
    found: &mut Vec<Found>,
) -> Result<bool, Stop> {
    // Each thread holds a copy of the formula, and together they stay within the limit for one.
    let threads = threads.min(settings.max_clauses / compiled.encoded.cnf.clause_count().max(1)).max(1);
    let cubes = cubes(compiled, threads * CUBES_PER_THREAD, &settings.interrupt)?;
    let (taken, finished, found) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(found));
    let (is_complete, is_over) = (AtomicBool::new(false), Arc::new(AtomicBool::new(false)));
    let interrupt = Interrupt::when({
        let (is_over, callers) = (Arc::clone(&is_over), settings.interrupt.clone());
        move || is_over.load(Relaxed) || callers.fired()
    });
    let own_settings = Settings { interrupt, ..settings.clone() };
    let record = |new: Found| {
        let (mut found, answer) = (lock(&found), |found: &Found| compiled.variables.answer(&found.solution));
        if found.iter().all(|known| answer(known) != answer(&new)) {
            found.push(new);
        }
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    // Returns whether the other threads are to stop.
    let work = |is_whole: bool| -> Result<bool, Stop> {
        let mut session = Session::load(puzzle, compiled.clone(), &own_settings, Stats::default())?;
        if is_whole {
            is_complete.fetch_or(session.find_and_block(&[], None, Limit::NONE, record)?, Relaxed);
            return Ok(true);
        }
        while let Some(cube) = cubes.get(taken.fetch_add(1, Relaxed)) {
            if !session.find_and_block(cube, None, Limit::NONE, record)? {
                return Ok(true);
            }
            is_complete.fetch_or(finished.fetch_add(1, Relaxed) + 1 == cubes.len(), Relaxed);
        }
        Ok(is_complete.load(Relaxed))
    };
    let results = threads::map(threads, 0..threads, |thread| {
        let result = work(thread == 0 && !compiled.is_flat);
        is_over.fetch_or(result != Ok(false), Relaxed);
        result
    });
    match results.into_iter().filter_map(Result::err).find(|stop| *stop != Stop::Interrupted) {
        Some(failure) => Err(failure),
        None if is_complete.load(Relaxed) || lock(&found).len() >= most => Ok(is_complete.into_inner()),
        None => Err(Stop::Interrupted),
    }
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
