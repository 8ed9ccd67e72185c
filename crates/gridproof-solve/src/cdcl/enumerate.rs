//! One model for each answer, in constant memory.
//!
//! After each model, the decisions become a path of answer literals that implies the whole answer. The last one that
//! has not been flipped is flipped, and the search goes on above it. So the paths divide the answers between them,
//! and no clause has to record what was seen.

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use super::Cdcl;
use super::domains::Domains;
use super::trail::{Choice, Reason};
use crate::Limit;

pub struct Enumerator {
    solver: Cdcl,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Fresh,
    AtModel,
    Over(Option<Halt>),
}

impl Enumerator {
    /// `answers` has, for each answer variable, the literals of its values. Every model makes exactly one true.
    pub fn new(cnf: &Cnf, answers: Vec<Vec<Lit>>, interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut solver = Cdcl::load(cnf, interrupt)?;
        solver.domains = Domains::new(answers);
        Ok(Self { solver, state: State::Fresh })
    }

    /// Moves to a model with an answer that has not been seen. False if there is none.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        let mut open = match self.state {
            State::Fresh => !self.solver.contradictory,
            State::AtModel => {
                self.retrace();
                self.flip()
            }
            State::Over(halt) => return halt.map_or(Ok(false), Err),
        };
        while open {
            if self.solver.search(Limit::NONE).inspect_err(|&halt| self.state = State::Over(Some(halt)))? == Some(true)
            {
                self.state = State::AtModel;
                return Ok(true);
            }
            open = self.flip();
        }
        self.state = State::Over(None);
        Ok(false)
    }

    /// The model that [`Self::advance`] found, indexed by variable.
    pub fn assignment(&self) -> Vec<bool> {
        self.solver.trail.assignment()
    }

    /// Replaces the decisions from the first that is not about an answer by ones that are, and give the same answer.
    fn retrace(&mut self) {
        let solver = &mut self.solver;
        let Some(stray) = solver.trail.levels.iter().position(|level| level.choice == Choice::Other) else { return };
        solver.backtrack(stray);
        // The saved values are those of the model. It satisfies every clause, so following it meets no conflict.
        while let Some(lit) = solver.domains.choose(&solver.trail, &solver.activity) {
            solver.decide(lit, Choice::Answer);
            let conflict = solver.propagate();
            debug_assert!(conflict.is_none());
        }
    }

    /// Turns to the other side of the last decision that has one left. False if none has.
    fn flip(&mut self) -> bool {
        let solver = &mut self.solver;
        loop {
            let levels = &solver.trail.levels;
            let Some(level) = levels.iter().rposition(|level| level.choice == Choice::Answer) else { return false };
            let decision = solver.trail.lits[levels[level].start];
            solver.backtrack(level);
            solver.decide(!decision, Choice::Flipped);
            if solver.units.iter().all(|&unit| !solver.trail.is_false(unit)) {
                break;
            }
        }
        // Units that were learnt above the flipped level have just been undone.
        for &unit in &solver.units {
            if solver.trail.is_open(unit) {
                solver.trail.assign(unit, Reason::FACT);
            }
        }
        true
    }
}
