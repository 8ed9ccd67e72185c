//! Has the puzzle a solution when only some of its clues are kept?
//!
//! One solver with a switch on every clue answers for as long as that is cheaper than compiling. But a switched clue
//! prunes nothing and implies no sum, so on some puzzles it is hopeless; from then on each selection is compiled afresh.

use gridproof_compile::compile::Request;
use gridproof_compile::{Puzzle, Solution};

use crate::backend::Answer;
use crate::budget::{Budget, cost_of_compiling};
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stop};

/// The work that the solver with switches may do beyond what compiling would have cost.
const HEAD_START: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Solvable,
    Refuted,
    /// The effort allowed was not enough.
    Undecided,
}

pub struct Probe<'a> {
    pub puzzle: &'a Puzzle,
    /// Whether removing a clue can only add solutions. Not so if a group counts it, or another rule may read it.
    pub monotone: bool,
    settings: &'a Settings,
    /// A solution that does not count.
    excluded: Option<&'a Solution>,
    switched: Option<(Session<'a>, Budget)>,
    /// The clues that the solver blamed for the last refutation.
    blamed: Option<Vec<bool>>,
}

impl<'a> Probe<'a> {
    pub fn new(puzzle: &'a Puzzle, excluded: Option<&'a Solution>, settings: &'a Settings) -> Result<Self, Stop> {
        let unread = puzzle.clues().iter().all(|clue| clue.rule.logic().signs(puzzle.board()).is_empty());
        let monotone = unread && puzzle.liar_groups().is_empty();
        let mut probe = Self { puzzle, monotone, settings, excluded, switched: None, blamed: None };
        if settings.backend.is_none() {
            let budget = Budget::new(settings);
            let request =
                Request { switched: (0..puzzle.clues().len()).collect(), ..budget.settings.light().request() };
            probe.switched = match probe.open(puzzle, &request) {
                Err(Stop::Failed(SolveError::Limit(_))) => None,
                session => Some((session?, budget)),
            };
            probe.switched.iter().for_each(|(_, budget)| budget.set(HEAD_START));
        }
        Ok(probe)
    }

    fn open<'p>(&self, puzzle: &'p Puzzle, request: &Request) -> Result<Session<'p>, Stop> {
        let mut session = Session::open(puzzle, request, self.settings)?;
        self.excluded.iter().for_each(|solution| session.block(solution));
        Ok(session)
    }

    /// `effort` bounds the search after a fresh compile.
    pub fn ask(&mut self, kept: &[bool], effort: u64) -> Result<Finding, Stop> {
        if let Some(finding) = self.ask_switched(kept)? {
            return Ok(finding);
        }
        let (selection, budget) = (self.puzzle.keeping(|clue| kept[clue]), Budget::new(self.settings));
        let mut session = self.open(&selection, &budget.settings.light().request())?;
        budget.set(effort);
        Ok(match budget.unless_spent(session.find(&[]))? {
            Some(Some(_)) => Finding::Solvable,
            Some(None) => Finding::Refuted,
            None => Finding::Undecided,
        })
    }

    /// After a refutation of `kept`, drops from it the clues that the refutation turns out not to need.
    pub fn narrow(&mut self, kept: &mut Vec<bool>, admits: impl Fn(&[bool]) -> Result<bool, Stop>) -> Result<(), Stop> {
        // A core may be wrong, or rest on a clue's being present, so it is asked about like any other selection.
        if let Some(blamed) = self.blamed.take().filter(|blamed| blamed != kept)
            && admits(&blamed)?
            && self.ask_switched(&blamed)? == Some(Finding::Refuted)
        {
            *kept = blamed;
        }
        Ok(())
    }

    fn ask_switched(&mut self, kept: &[bool]) -> Result<Option<Finding>, Stop> {
        self.blamed = None;
        let Some((session, budget)) = &mut self.switched else { return Ok(None) };
        budget.grant(cost_of_compiling(session.stats.clauses));
        let switches: Vec<_> =
            kept.iter().enumerate().map(|(clue, &on)| session.compiled.present(clue).is(on)).collect();
        Ok(match budget.unless_spent(session.solve(&switches))? {
            Some(Answer::Satisfiable(assignment)) => {
                let solution = session.compiled.solution(self.puzzle.board(), &assignment);
                Found::audited(&self.puzzle.keeping(|clue| kept[clue]), solution)?;
                Some(Finding::Solvable)
            }
            Some(Answer::Unsatisfiable(mut core)) => {
                core.sort_unstable();
                let is_blamed = |(&on, switch): (&bool, _)| on && core.binary_search(switch).is_ok();
                self.blamed = Some(kept.iter().zip(&switches).map(is_blamed).collect());
                Some(Finding::Refuted)
            }
            None => {
                self.switched = None;
                None
            }
        })
    }
}
