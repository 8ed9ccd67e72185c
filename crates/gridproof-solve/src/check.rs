//! Has the puzzle exactly one solution?

use std::ops::ControlFlow;

use gridproof_compile::compile::Request;
use gridproof_compile::{AreaKind, Puzzle, Solution};

use crate::plan::{CONFIRMATION, Engines, PER_CLAUSE, Plan, Purpose, Stage};
use crate::solver::{Query, plan};
use crate::symmetry::Symmetry;
use crate::{Engine, Found, Limit, Settings, SolveError, Solver, Stats, Stop};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    None,
    /// The work was interrupted.
    Unknown,
}

impl Verdict {
    /// What finding so many shows, if the search was complete or if it was not.
    pub(crate) const fn of(found: usize, complete: bool) -> Self {
        match found {
            2.. => Self::Multiple,
            _ if !complete => Self::Unknown,
            1 => Self::Unique,
            0 => Self::None,
        }
    }

    /// `unique`, `multiple`, `none` or `unknown`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// How the answer key compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyStatus {
    /// Some solution agrees with all that it states.
    Matches,
    /// No solution does.
    Differs,
}

/// The answer of [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// Up to two solutions.
    pub solutions: Vec<Found>,
    /// `None` if the puzzle has no answer key, or the comparison was interrupted.
    pub key: Option<KeyStatus>,
    /// The engines that each reached the verdict: `search`, `varisat`, or the [name](crate::backend::BackendFactory::name)
    /// of another SAT solver. Empty if the verdict is unknown.
    pub engines: Vec<String>,
    /// A second engine was to [confirm](Settings::confirm) the verdict, and ran out of work or time. The verdict stands.
    pub unconfirmed: bool,
    /// What it cost.
    pub stats: Stats,
}

const SEARCH: &str = "search";

/// Finds a solution, blocks it, and looks for another.
pub fn check(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    let mut plan = plan(Purpose::Verdict, settings);
    if settings.engine == Engine::Both {
        plan.engines = Engines::Search;
    }
    let mut check = decide(plan, puzzle, settings, Limit::NONE)?;
    Stop::finished(compare_key(puzzle, settings, &mut check))?;
    // Two solutions that have passed the evaluators need no second opinion.
    let is_due = settings.engine == Engine::Both || settings.confirm && check.verdict != Verdict::Multiple;
    if is_due && check.engines == [SEARCH] {
        confirm(puzzle, settings, &mut check)?;
    }
    Ok(check)
}

/// The verdict alone, from the first engine that reaches it.
pub(crate) fn verdict_of(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    decide(plan(Purpose::Verdict, settings), puzzle, settings, Limit::NONE)
}

fn decide(plan: Plan, puzzle: &Puzzle, settings: &Settings, limit: Limit) -> Result<Check, SolveError> {
    let (solutions, engines, stats) = (Vec::new(), Vec::new(), Stats::default());
    let mut check = Check { verdict: Verdict::Unknown, solutions, key: None, engines, unconfirmed: false, stats };
    Stop::finished(Solver::with_request(plan, puzzle, settings, settings.request()).and_then(|mut solver| {
        let result = find_two(&mut solver, puzzle, limit, &mut check);
        check.stats = solver.stats();
        if let (Some(stage), false) = (result?, check.verdict == Verdict::Unknown) {
            let sat = || settings.backend.as_ref().map_or_else(|| "varisat".into(), |factory| factory.name());
            check.engines.push(if matches!(stage, Stage::Sat(_) | Stage::Cubes(_)) { sat() } else { SEARCH.into() });
        }
        Ok(())
    }))?;
    Ok(check)
}

/// Fills in the solutions and the verdict, and returns the last stage that ran.
fn find_two(solver: &mut Solver<'_>, puzzle: &Puzzle, limit: Limit, check: &mut Check) -> Result<Option<Stage>, Stop> {
    let symmetry = Symmetry::of(solver.presolved(), puzzle);
    let (assumptions, most) = symmetry.as_ref().map_or((&[][..], 2), |symmetry| (&symmetry.in_order, 1));
    let mut visit = |_, found| {
        check.solutions.push(found);
        ControlFlow::Continue(())
    };
    let mut query = Query::new(assumptions, most, limit, &mut visit);
    let (is_complete, stage) = (solver.run(&mut query)?, query.last_stage);
    if let (Some(symmetry), [found]) = (&symmetry, &check.solutions[..]) {
        check.solutions.push(Found::audited(puzzle, symmetry.twin(puzzle, &found.solution))?);
    }
    check.verdict = Verdict::of(check.solutions.len(), is_complete);
    Ok(stage)
}

/// Has the SAT solver reach the verdict again. Its formula owes nothing to the propagators, since one of those that
/// removed too much would hide the same solution from both engines.
fn confirm(puzzle: &Puzzle, settings: &Settings, check: &mut Check) -> Result<(), SolveError> {
    let (mut alone, mut limit) = (Settings { engine: Engine::Sat, ..settings.clone() }, Limit::NONE);
    if settings.engine != Engine::Both {
        (alone.threads, limit) = (1, CONFIRMATION);
        alone.max_clauses = alone.max_clauses.min((limit.0 / PER_CLAUSE.0) as usize);
    }
    let second = match decide(plan(Purpose::Verdict, &alone), puzzle, &alone, limit) {
        Err(SolveError::Limit(_)) if limit != Limit::NONE => None,
        second => Some(second?),
    };
    check.unconfirmed = second.as_ref().is_none_or(|second| second.verdict == Verdict::Unknown);
    second.map_or(Ok(()), |second| merge(puzzle, settings, check, second))
}

/// Adds a second engine's finding, which need not be complete.
fn merge(puzzle: &Puzzle, settings: &Settings, check: &mut Check, second: Check) -> Result<(), SolveError> {
    let areas = puzzle.board().areas().iter().filter(|area| !settings.grid_only || area.kind != AreaKind::Extra);
    let is_same = |a: &Solution, b: &Solution| {
        let mut cells = areas.clone().flat_map(|area| area.start..area.start + area.count);
        a.placement() == b.placement() && cells.all(|cell| a.digit_at(cell) == b.digit_at(cell))
    };
    let is_new = |found: &Found| !check.solutions.iter().any(|known| is_same(&known.solution, &found.solution));
    if check.verdict != Verdict::Multiple && second.solutions.iter().any(is_new) {
        return Err(SolveError::Fault("the SAT solver found a solution that the search missed".into()));
    }
    if ![check.verdict, Verdict::Unknown].contains(&second.verdict) {
        return Err(SolveError::Fault("the search found a solution that the SAT solver missed".into()));
    }
    check.engines.extend(second.engines);
    let Stats { variables, clauses, compiling, loading, searching } = second.stats;
    let own = &mut check.stats;
    (own.variables, own.clauses) = (variables, clauses);
    (own.compiling, own.loading, own.searching) =
        (own.compiling + compiling, own.loading + loading, own.searching + searching);
    Ok(())
}

fn compare_key(puzzle: &Puzzle, settings: &Settings, check: &mut Check) -> Result<(), Stop> {
    let Some(key) = &puzzle.about().key else { return Ok(()) };
    let agrees = |found: &Found| puzzle.agrees_with(key, &found.solution, &found.liars);
    let all_seen = check.verdict == Verdict::None || check.verdict == Verdict::Unique && !settings.grid_only;
    let matches = check.solutions.iter().any(agrees)
        || !all_seen
            && match any_solution(puzzle, settings, true)? {
                Some(found) if !agrees(&found) => {
                    return Err(Stop::fault("a solution under the answer key departs from it"));
                }
                found => found.is_some(),
            };
    check.key = Some(if matches { KeyStatus::Matches } else { KeyStatus::Differs });
    Ok(())
}

/// A solution, if there is one; with `obey_key`, one that agrees with the answer key.
pub(crate) fn any_solution(puzzle: &Puzzle, settings: &Settings, obey_key: bool) -> Result<Option<Found>, Stop> {
    let request = Request { obey_key, ..settings.request() };
    Solver::with_request(plan(Purpose::Verdict, settings), puzzle, settings, request)?.find(&[])
}

#[cfg(test)]
mod tests {
    use gridproof_compile::{Cell, Draft, Layout, Rule};

    use super::*;

    /// The verdicts of a faulty search are played by those of other puzzles.
    #[test]
    fn a_second_engine_catches_each_wrong_verdict() {
        let settings = Settings { engine: Engine::Both, ..Settings::default() };
        let puzzles = ["", "1234341221434321", "2134342112434312", "11"].map(|digits| {
            let given = |(at, digit): (usize, u8)| Rule::given(Cell::new(at / 4, at % 4), (digit - b'0').into());
            let mut draft = Draft::new(Layout::square(4));
            draft.rules = digits.bytes().enumerate().map(given).collect();
            Puzzle::new(draft).unwrap()
        });
        for (puzzle, other) in itertools::iproduct!(&puzzles, &puzzles) {
            let mut claimed = verdict_of(other, &settings).unwrap();
            match confirm(puzzle, &settings, &mut claimed) {
                Ok(()) => assert!(std::ptr::eq(puzzle, other) && claimed.engines == ["search", "varisat"]),
                Err(error) => assert!(!std::ptr::eq(puzzle, other) && matches!(error, SolveError::Fault(_))),
            }
        }
    }
}
