//! One puzzle, and every engine that can find its solutions. All questions are asked through this.

mod cubes;
mod query;
mod stages;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Not};

use gridproof_compile::compile::{Presolved, Request, Target};
use gridproof_compile::{AreaKind, Cell, Puzzle, Solution};
use gridproof_encode::random::Random;
use gridproof_encode::{IntVar, ValueSet};

use crate::plan::{Engines, Plan, Purpose, Record};
use crate::search::{Nogood, Preferences, Restriction, Search};
use crate::session::Session;
use crate::stats::timed;
use crate::{Engine, Found, Limit, Settings, Stats, Stop};
pub(crate) use query::{Query, Visit};

/// Something to take as true for one query, such as a digit in a cell. `!` gives its opposite. Use it only with the
/// [`Solver`] that made it, or one for the same puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumption(pub(crate) IntVar, pub(crate) ValueSet);

impl Not for Assumption {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0, !self.1)
    }
}

/// What a query with a [`Limit`] has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// There is this solution.
    Solution(Found),
    /// There is none.
    Refuted,
    /// The work was not enough to tell.
    Undecided,
}

/// Finds solutions of one puzzle under changing assumptions. It compiles once, keeps what its engines learn from one
/// query to the next, and puts every solution through the rules' plain evaluators.
///
/// ```
/// use gridproof_compile::{Cell, Draft, Layout, Puzzle};
/// use gridproof_solve::{Settings, Solver};
///
/// let puzzle = Puzzle::new(Draft::new(Layout::square(4)))?;
/// let mut solver = Solver::new(&puzzle, &Settings::default())?;
/// let [first, second] = [0, 1].map(|col| solver.digit(Cell::new(0, col), 3).unwrap());
/// assert!(solver.find(&[first, second])?.is_none());
/// assert_eq!(solver.solutions(&[first, !second], 2)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'a> {
    puzzle: &'a Puzzle,
    settings: Settings,
    plan: Plan,
    presolved: Presolved<'a>,
    /// Each engine is made when it is first needed.
    search: Option<Search>,
    session: Option<Session<'a>>,
    /// What has been ruled out for good.
    forbidden: Vec<Nogood>,
    preferences: Option<Preferences>,
    pub(crate) record: Record,
    work: u64,
    stats: Stats,
}

impl<'a> Solver<'a> {
    /// Compiles the puzzle as far as the first engine needs. Its queries run on the caller's thread.
    pub fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Stop> {
        Self::made_for(Purpose::Series, puzzle, settings)
    }

    pub(crate) fn made_for(purpose: Purpose, puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Stop> {
        Self::with_request(plan(purpose, settings), puzzle, settings, settings.request())
    }

    pub(crate) fn with_request(
        plan: Plan,
        puzzle: &'a Puzzle,
        settings: &Settings,
        mut request: Request,
    ) -> Result<Self, Stop> {
        request.target = match plan.engines {
            Engines::All | Engines::Search => Target::Search,
            Engines::Sat if settings.engine == Engine::Sat => Target::Unpruned,
            Engines::Sat | Engines::Clauses => Target::Clauses,
        };
        let mut stats = Stats::default();
        let presolved = timed(&mut stats.compiling, || Presolved::new(puzzle, &request))?;
        // Every pass reads each variable and statement a few times.
        let work = 500 * (presolved.model.domains.len() + presolved.model.statements.len()) as u64;
        let (settings, forbidden) = (settings.clone(), Vec::new());
        Ok(Self {
            puzzle,
            settings,
            plan,
            presolved,
            search: None,
            session: None,
            forbidden,
            preferences: None,
            record: Record::default(),
            work,
            stats,
        })
    }

    /// A solver in which the clues at these positions can be assumed [present](Self::present) or not. It audits only
    /// against `rest`, the puzzle without them.
    pub(crate) fn switched(
        puzzle: &'a Puzzle,
        switched: Vec<usize>,
        rest: &'a Puzzle,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let request = Request { switched, ..settings.request() };
        Self::with_request(plan(Purpose::Series, settings), puzzle, settings, request)
            .map(|solver| Self { puzzle: rest, ..solver })
    }

    /// "The clue at this position is present". `None` unless it has a switch.
    pub(crate) fn present(&self, clue: usize) -> Option<Assumption> {
        self.presolved.variables.present[clue].map(|var| Assumption(var, ValueSet::single(1)))
    }

    /// "This cell holds this digit". `None` for a cell that is not on the board, or is a slot's.
    pub fn digit(&self, cell: Cell, digit: i32) -> Option<Assumption> {
        let board = self.puzzle.board();
        let own = board.areas_of(AreaKind::Slot).next().map_or(board.cell_count(), |slot| slot.start);
        let index = board.index(cell).filter(|&index| index < own && !board.is_black(index))?;
        Some(Assumption(IntVar::from_index(index), ValueSet::single(digit)))
    }

    /// "This grid is in this slot", both counted from 0. `None` if there is no such slot.
    pub fn placed(&self, slot: usize, grid: usize) -> Option<Assumption> {
        let values = ValueSet::single(i32::try_from(grid).unwrap_or(-1));
        self.presolved.variables.placement.get(slot).map(|&var| Assumption(var, values))
    }

    /// "The clue at this position lies". `None` unless it is a suspect.
    pub fn lies(&self, clue: usize) -> Option<Assumption> {
        self.presolved.variables.lying.get(clue)?.map(|var| Assumption(var, ValueSet::single(1)))
    }

    /// A solution under the assumptions, if there is one.
    pub fn find(&mut self, assumptions: &[Assumption]) -> Result<Option<Found>, Stop> {
        self.solutions(assumptions, 1).map(|mut found| found.pop())
    }

    /// So many different solutions under the assumptions, or all if there are fewer.
    pub fn solutions(&mut self, assumptions: &[Assumption], most: usize) -> Result<Vec<Found>, Stop> {
        let mut solutions = Vec::new();
        self.collect(assumptions, most, Limit::NONE, &mut solutions).map(|_| solutions)
    }

    /// Looks for a solution under the assumptions that is none of those `known`.
    pub fn find_other(
        &mut self,
        assumptions: &[Assumption],
        known: &[&Solution],
        limit: Limit,
    ) -> Result<Finding, Stop> {
        let mut solution = None;
        let mut visit = |_, found| {
            solution = Some(found);
            ControlFlow::Continue(())
        };
        let known = known.iter().map(|solution| self.presolved.variables.answer(solution)).collect();
        let is_complete = self.run(&mut Query::new(assumptions, 1, limit, &mut visit).other_than(known))?;
        Ok(solution.map_or(if is_complete { Finding::Refuted } else { Finding::Undecided }, Finding::Solution))
    }

    /// Adds up to `most` solutions to the list, even if it is stopped. Returns whether there is no other.
    pub(crate) fn collect(
        &mut self,
        assumptions: &[Assumption],
        most: usize,
        limit: Limit,
        list: &mut Vec<Found>,
    ) -> Result<bool, Stop> {
        let mut visit = |_, found| {
            list.push(found);
            ControlFlow::Continue(())
        };
        self.run(&mut Query::new(assumptions, most as u64, limit, &mut visit))
    }

    /// Rules out, for all later queries, that these hold together.
    pub fn forbid(&mut self, together: &[Assumption]) {
        self.forbid_restrictions(together.iter().map(|&Assumption(var, values)| (var, values)).collect());
    }

    fn forbid_restrictions(&mut self, together: Vec<Restriction>) {
        self.search.iter_mut().for_each(|search| search.forbid(&together));
        self.session
            .iter_mut()
            .for_each(|session| session.add_guarded(session.compiled.clause_against_all(&together), None));
        self.forbidden.push(together);
    }

    /// Has later queries try values in an order drawn from the seed, so that their solutions are scattered.
    pub fn shuffle(&mut self, seed: u64) {
        self.preferences = Some(Preferences { values: Vec::new(), random: Random::new(seed) });
    }

    /// Has later queries try this solution's values first. A solution close to it is then quick to find.
    pub fn stay_near(&mut self, solution: &Solution) {
        self.prefer(&[], Some(solution));
    }

    /// Has later queries try first the `welcome` values, given for each answer variable, and then those of a solution.
    pub(crate) fn prefer(&mut self, welcome: &[ValueSet], near: Option<&Solution>) {
        let variables = &self.presolved.variables;
        let mut values = vec![[ValueSet::EMPTY; 2]; variables.answers.last().map_or(0, |var| var.index() + 1)];
        variables.answers.iter().zip(welcome).for_each(|(var, &welcome)| values[var.index()][0] = welcome);
        for (var, value) in variables.answers.iter().zip(near.map(|near| variables.answer(near)).unwrap_or_default()) {
            values[var.index()][1] = ValueSet::single(value.into());
        }
        let random = self.preferences.take().map_or(Random::new(0), |preferences| preferences.random);
        self.preferences = Some(Preferences { values, random });
    }

    /// Whether a query costs next to nothing to start, so that it is worth asking many with very little work each.
    pub(crate) fn has_search(&self) -> bool {
        self.plan.engines == Engines::All
    }

    /// The size of the last formula, if one was written, and the time spent so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The work done so far, compiling included.
    pub fn work(&self) -> Limit {
        Limit(self.work)
    }

    /// How much a variable has been in recent conflicts of the search.
    pub(crate) fn weight(&self, var: IntVar) -> f32 {
        self.search.as_ref().map_or(0.0, |search| search.weight(var))
    }

    pub(crate) fn presolved(&self) -> &Presolved<'a> {
        &self.presolved
    }
}

/// The plan that the settings allow.
pub(crate) fn plan(purpose: Purpose, settings: &Settings) -> Plan {
    let options = settings.options.unwrap_or_default();
    let engines = match settings.backend.is_some() || settings.engine == Engine::Sat {
        true => Engines::Sat,
        false if options.search && options.prune => Engines::All,
        false => Engines::Clauses,
    };
    // A solver that the caller chose may have threads of its own, so one instance of it does all the work.
    let is_shared = matches!(purpose, Purpose::Verdict | Purpose::Count) && settings.backend.is_none();
    let threads = if is_shared { settings.threads.max(1) } else { 1 };
    Plan { purpose, engines, threads, bitboards: options.bitboards, long_search: options.long_search }
}
