//! One compiled puzzle in one incremental solver.

use gridproof_compile::compile::{Compiled, Request, compile};
use gridproof_compile::evaluate::Outcome;
use gridproof_compile::{Puzzle, Solution};
use gridproof_encode::Lit;

use crate::backend::{self, Answer, Backend};
use crate::stats::timed;
use crate::{Settings, Stats, Stop};

/// A solution that has passed the plain evaluators.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The digits.
    pub solution: Solution,
    /// The positions, among the puzzle's clues, of those that lie.
    pub liars: Vec<usize>,
    /// What each clue's evaluator found: a liar's true value, a route, the reading of an either-or clue.
    pub outcomes: Vec<Outcome>,
}

impl Found {
    /// Puts a filled board through the plain evaluators. A failure is a fault of ours.
    pub fn audited(puzzle: &Puzzle, solution: Solution) -> Result<Self, Stop> {
        Self::judged(puzzle, solution).map_err(|fault| Stop::fault(format!("the solver's answer {fault}")))
    }

    /// As [`Self::audited`], for a board from elsewhere. The error reads "breaks killer.1: …".
    pub fn judged(puzzle: &Puzzle, solution: Solution) -> Result<Self, String> {
        let audit = puzzle.audit(&solution);
        match audit.violations.first() {
            None => Ok(Self { solution, liars: audit.liars, outcomes: audit.outcomes }),
            Some(violation) => {
                let rule = violation.clue.map_or("the board", |clue| &puzzle.clues()[clue].id);
                Err(format!("breaks {rule}: {}", violation.message))
            }
        }
    }
}

pub struct Session<'a> {
    pub puzzle: &'a Puzzle,
    pub compiled: Compiled,
    pub backend: Box<dyn Backend>,
    pub stats: Stats,
}

impl<'a> Session<'a> {
    pub fn open(puzzle: &'a Puzzle, request: &Request, settings: &Settings) -> Result<Self, Stop> {
        let mut stats = Stats::default();
        let compiled = timed(&mut stats.compiling, || compile(puzzle, request))?;
        Self::load(
            puzzle,
            compiled,
            &Settings { interrupt: request.settings.interrupt.clone(), ..settings.clone() },
            stats,
        )
    }

    /// Starts a solver on a puzzle that is compiled already, adding to `stats`.
    pub fn load(puzzle: &'a Puzzle, compiled: Compiled, settings: &Settings, mut stats: Stats) -> Result<Self, Stop> {
        let cnf = &compiled.encoded.cnf;
        (stats.variables, stats.clauses) = (cnf.variable_count(), cnf.clause_count());
        let backend = timed(&mut stats.loading, || backend::load(&compiled, settings))?;
        Ok(Self { puzzle, compiled, backend, stats })
    }

    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        timed(&mut self.stats.searching, || self.backend.solve(assumptions))
    }

    /// A solution under the assumptions, audited against every clue; so none may be switched off.
    pub fn find(&mut self, assumptions: &[Lit]) -> Result<Option<Found>, Stop> {
        let Answer::Satisfiable(assignment) = self.solve(assumptions)? else { return Ok(None) };
        let solution = self.compiled.solution(self.puzzle.board(), &assignment);
        timed(&mut self.stats.searching, || Found::audited(self.puzzle, solution)).map(Some)
    }

    /// Rules out a solution for good.
    pub fn block(&mut self, solution: &Solution) {
        self.backend.add_clause(&self.compiled.blocking_clause(solution));
    }
}
