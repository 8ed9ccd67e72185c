//! How many solutions are there?

use std::ops::ControlFlow;

use gridproof_compile::Puzzle;
use gridproof_compile::compile::compile;

use crate::cdcl::Enumerator;
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stop};

/// Up to this limit, solutions are found and blocked one by one.
const FEW: u64 = 16;
/// [`count`] audits so many solutions, and then one in every so many: an audit takes longer than finding one.
const AUDITED: u64 = 128;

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
    let is_audited = |number: u64| number <= AUDITED || number.is_multiple_of(AUDITED);
    walk(puzzle, limit, settings, is_audited, &mut |number, _| {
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
    walk(puzzle, limit, settings, |_| true, &mut |_, found| visit(found))
}

/// Takes a solution and its number, counted from 1.
type Visit<'a> = &'a mut dyn FnMut(u64, Found) -> ControlFlow<()>;

fn walk(
    puzzle: &Puzzle,
    limit: Option<u64>,
    settings: &Settings,
    is_wanted: fn(u64) -> bool,
    visit: Visit<'_>,
) -> Result<Count, SolveError> {
    let (mut tally, limit) = (Count { count: 0, exact: false }, limit.unwrap_or(u64::MAX));
    Stop::finished(match limit <= FEW || settings.backend.is_some() {
        true => tally.by_blocking(puzzle, limit, settings, visit),
        false => tally.by_enumeration(puzzle, limit, settings, is_wanted, visit),
    })?;
    Ok(tally)
}

impl Count {
    fn by_blocking(&mut self, puzzle: &Puzzle, limit: u64, settings: &Settings, visit: Visit<'_>) -> Result<(), Stop> {
        let mut session = Session::open(puzzle, &settings.light().request(), settings)?;
        while self.count < limit {
            let Some(found) = session.find(&[])? else {
                self.exact = true;
                break;
            };
            session.block(&found.solution);
            self.count += 1;
            if visit(self.count, found).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn by_enumeration(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        settings: &Settings,
        is_wanted: fn(u64) -> bool,
        visit: Visit<'_>,
    ) -> Result<(), Stop> {
        let compiled = compile(puzzle, &settings.light().request())?;
        let mut models = Enumerator::new(&compiled.encoded.cnf, compiled.answer_values(), &settings.interrupt)?;
        while self.count < limit {
            if !models.advance()? {
                self.exact = true;
                break;
            }
            self.count += 1;
            if is_wanted(self.count) {
                let found = Found::audited(puzzle, compiled.solution(puzzle.board(), &models.assignment()))?;
                if visit(self.count, found).is_break() {
                    break;
                }
            }
        }
        Ok(())
    }
}
