//! Has the puzzle a solution when only some of its clues are kept?
//!
//! Each selection is compiled afresh. That takes less than a millisecond, and a clue that is certain to be there
//! prunes and implies far more than one with a switch.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridproof_compile::{Puzzle, Rule, Solution};

use crate::plan::Purpose;
use crate::threads::lock;
use crate::{Finding, Limit, Settings, Solver, Stop};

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
        }
    }

    /// The work of all selections so far.
    pub fn work(&self) -> Limit {
        Limit(self.work.load(Relaxed))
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
        // Any solution must break that clue, which for a given is worth saying.
        let breaking = match last.filter(|_| self.monotone).map(|clue| &self.puzzle.clues()[clue].rule) {
            Some(Rule::Given(given)) => solver.digit(given.cell, given.digit).map(|digit| !digit),
            _ => None,
        };
        let finding = solver.find_other(breaking.as_slice(), self.excluded.as_slice(), limit)?;
        self.work.fetch_add(solver.work().0, Relaxed);
        Ok(match finding {
            Finding::Solution(found) => {
                self.remember(found.solution);
                Status::Solvable
            }
            Finding::Refuted => Status::Refuted,
            Finding::Undecided => Status::Undecided,
        })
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
