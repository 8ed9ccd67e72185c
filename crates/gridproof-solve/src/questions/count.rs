//! How many solutions are there?

use std::ops::ControlFlow;

use gridproof_compile::Puzzle;

use crate::plan::Purpose;
use crate::solver::{Query, Visit};
use crate::{Found, Limit, Settings, SolveError, Solver, Stop};

/// Up to this limit, solutions are found and blocked one by one.
const FEW: u64 = 16;
/// [`count`] audits so many solutions, and then one in every so many: an audit takes longer than finding one.
pub const AUDITED: u64 = 128;

/// The answer of [`count`] and [`each_solution`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many solutions were found.
    pub count: u64,
    /// False if the count means "at least": the limit was reached, the visitor broke off, or the interrupt fired.
    pub exact: bool,
}

/// Counts the solutions, up to `limit`, in memory that does not grow with their number. `progress` is told the running
/// count now and then.
///
/// The first 128 solutions, and every 128th after them, go through the plain evaluators.
pub fn count(
    puzzle: &Puzzle,
    limit: Option<u64>,
    settings: &Settings,
    mut progress: impl FnMut(u64),
) -> Result<Count, SolveError> {
    walk(puzzle, limit, settings, AUDITED, &mut |number, _| {
        progress(number);
        ControlFlow::Continue(())
    })
}

/// Hands each solution to `visit` as it is found, up to `limit`. All go through the plain evaluators.
pub fn each_solution(
    puzzle: &Puzzle,
    limit: Option<u64>,
    settings: &Settings,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> Result<Count, SolveError> {
    walk(puzzle, limit, settings, 1, &mut |_, found| visit(found))
}

fn walk(
    puzzle: &Puzzle,
    limit: Option<u64>,
    settings: &Settings,
    sampling: u64,
    visit: Visit<'_>,
) -> Result<Count, SolveError> {
    let (limit, mut exact) = (limit.unwrap_or(u64::MAX), false);
    let (purpose, sampling) = if limit <= FEW { (Purpose::Verdict, 1) } else { (Purpose::Count, sampling) };
    let mut query = Query::new(&[], limit, Limit::NONE, visit).sampled(sampling);
    let run = Solver::made_for(purpose, puzzle, settings).and_then(|mut solver| solver.run(&mut query));
    Stop::finished(run.map(|is_complete| exact = is_complete))?;
    Ok(Count { count: query.count, exact })
}
