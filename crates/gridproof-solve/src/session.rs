//! One compiled puzzle in one incremental SAT solver.

use std::ops::ControlFlow;

use gridproof_compile::compile::{Compiled, Request, compile};
use gridproof_compile::evaluate::Outcome;
use gridproof_compile::{Puzzle, Solution};
use gridproof_encode::Lit;

use crate::backend::{self, Answer, Backend};
use crate::stats::timed;
use crate::{Limit, Settings, Stats, Stop};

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
    /// The highest Boolean variable so far.
    variables: usize,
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
        Ok(Self { puzzle, compiled, backend, stats, variables: stats.variables })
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

    /// A literal that the formula does not have.
    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(self.variables, true)
    }

    /// Adds a clause that holds while the guard is assumed, or with no guard for good.
    pub fn add_guarded(&mut self, mut clause: Vec<Lit>, guard: Option<Lit>) {
        clause.extend(guard.map(|guard| !guard));
        self.backend.add_clause(&clause);
    }

    /// Finds a solution under the assumptions, visits it, blocks it under the guard, and so on. Returns whether there is
    /// no other. If not, the visitor broke off, which leaves its last solution unblocked, or the limit is spent.
    pub fn find_and_block(
        &mut self,
        assumptions: &[Lit],
        guard: Option<Lit>,
        limit: Limit,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> Result<bool, Stop> {
        let start = self.backend.work();
        loop {
            let left = limit.less(self.backend.work().0 - start.0);
            let assignment = match timed(&mut self.stats.searching, || self.backend.solve_within(assumptions, left))? {
                Some(Answer::Satisfiable(assignment)) => assignment,
                answer => return Ok(answer.is_some()),
            };
            let found = Found::audited(self.puzzle, self.compiled.solution(self.puzzle.board(), &assignment))?;
            let blocking = self.compiled.blocking_clause(&found.solution);
            if visit(found).is_break() {
                return Ok(false);
            }
            self.add_guarded(blocking, guard);
        }
    }
}
