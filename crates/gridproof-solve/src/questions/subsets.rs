//! Has the puzzle a solution when only some of its clues are kept?
//!
//! As a rule each selection is compiled afresh. For one grid that takes under a millisecond, and a clue that is certain to be there
//! prunes and implies far more than one with a switch.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridproof_compile::evaluate::Filled;
use gridproof_compile::{Puzzle, Rule, Solution};

use crate::plan::{Purpose, Record};
use crate::threads::lock;
use crate::{Assumption, Finding, Found, Limit, Settings, Solver, Stop};

/// What is known of a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solvable,
    Refuted,
    /// The work allowed was not enough.
    Undecided,
}

pub struct Subsets<'a> {
    pub puzzle: &'a Puzzle,
    pub settings: &'a Settings,
    /// Whether removing a clue can only add solutions. Not so if a group counts it, if another rule may read it,
    /// or if a layer comes to rest without it.
    pub monotone: bool,
    /// A solution that does not count.
    excluded: Option<&'a Solution>,
    /// For each solution of a selection so far, the clues that it breaks. Only if `monotone`.
    broken: Mutex<Vec<Vec<usize>>>,
    latest: Mutex<Option<Solution>>,
    work: AtomicU64,
    /// The most work that one selection has taken.
    hardest: AtomicU64,
    /// Each solver starts from how the engines have done for the ones before.
    record: Mutex<Record>,
}

impl<'a> Subsets<'a> {
    pub fn new(puzzle: &'a Puzzle, excluded: Option<&'a Solution>, settings: &'a Settings) -> Self {
        let unread = puzzle.clues().iter().all(|clue| clue.rule.logic().signs(puzzle.board()).is_empty());
        let monotone = unread && puzzle.liar_groups().is_empty() && puzzle.declared_layers().is_empty();
        Self {
            puzzle,
            settings,
            monotone,
            excluded,
            broken: Mutex::default(),
            latest: Mutex::default(),
            work: 0.into(),
            hardest: 0.into(),
            record: Mutex::default(),
        }
    }

    /// The work of all selections so far.
    pub fn work(&self) -> Limit {
        Limit(self.work.load(Relaxed))
    }

    /// The work on a selection is lost if it is not enough, so less than this is seldom worth spending.
    pub fn likely_enough(&self) -> Limit {
        Limit(self.hardest.load(Relaxed)).times(2)
    }

    /// `last` is a clue that is not kept, and with which the selection is known to be refuted.
    pub fn ask(&self, kept: &[bool], last: Option<usize>, limit: Limit) -> Result<Status, Stop> {
        if lock(&self.broken).iter().any(|broken| broken.iter().all(|&clue| !kept[clue])) {
            return Ok(Status::Solvable);
        }
        let selection = self.puzzle.keeping(|clue| kept[clue]);
        let mut solver = Solver::made_for(Purpose::Trial, &selection, self.settings)?;
        if let Some(near) = self.excluded.cloned().or_else(|| lock(&self.latest).clone()) {
            solver.stay_near(&near);
        }
        let breaking = last.and_then(|clue| self.breaking(clue, &solver));
        solver.record = *lock(&self.record);
        let finding = solver.find_other(breaking.as_slice(), self.excluded.as_slice(), limit)?;
        *lock(&self.record) = solver.record;
        self.work.fetch_add(solver.work().0, Relaxed);
        self.hardest.fetch_max(solver.work().0, Relaxed);
        Ok(match finding {
            Finding::Solution(found) => {
                self.remember(found.solution);
                Status::Solvable
            }
            Finding::Refuted => Status::Refuted,
            Finding::Undecided => Status::Undecided,
        })
    }

    /// If the clue's removal lets in a solution, that solution breaks it. For a given, that is worth saying.
    fn breaking(&self, clue: usize, solver: &Solver<'_>) -> Option<Assumption> {
        let Rule::Given(given) = &self.puzzle.clues()[clue].rule else { return None };
        solver.digit(given.cell, given.digit).filter(|_| self.monotone).map(|digit| !digit)
    }

    /// Asks about the whole puzzle less each of these clues in turn, in one solver in which they have switches. The
    /// whole must be refuted, and `monotone`.
    pub fn ask_without_each(&self, clues: &mut [(usize, &mut Status)], limit: Limit) -> Result<(), Stop> {
        let switched: Vec<_> = clues.iter().map(|&(clue, _)| clue).collect();
        let rest = self.puzzle.keeping(|clue| !switched.contains(&clue));
        let mut solver = Solver::switched(self.puzzle, switched.clone(), &rest, self.settings)?;
        self.excluded.iter().for_each(|near| solver.stay_near(near));
        for (removed, status) in clues {
            let switch =
                |&clue: &usize| solver.present(clue).map(|present| if clue == *removed { !present } else { present });
            let assumptions: Vec<_> =
                switched.iter().filter_map(switch).chain(self.breaking(*removed, &solver)).collect();
            let breaks = |found: &Found, clue: usize| {
                let grid = Filled::new(self.puzzle.board(), &found.solution, self.puzzle.clues());
                clue != *removed && !self.puzzle.clues()[clue].rule.logic().evaluate(&grid).holds()
            };
            **status = match solver.find_other(&assumptions, self.excluded.as_slice(), limit)? {
                Finding::Solution(found) if switched.iter().any(|&clue| breaks(&found, clue)) => {
                    return Err(Stop::fault("the solver's answer breaks a clue that was switched on"));
                }
                Finding::Solution(_) => Status::Solvable,
                Finding::Refuted => Status::Refuted,
                Finding::Undecided => break,
            };
        }
        Ok(())
    }

    fn remember(&self, solution: Solution) {
        if self.monotone {
            let broken =
                self.puzzle.audit(&solution).violations.iter().filter_map(|violation| violation.clue).collect();
            lock(&self.broken).push(broken);
        }
        *lock(&self.latest) = Some(solution);
    }
}
