//! One model for each answer, in constant memory.
//!
//! After each model, the decisions become a path of answer literals that implies the whole answer. The last one that
//! has not been flipped is flipped, and the search goes on above it. So the paths divide the answers between them,
//! and no clause has to record what was seen.

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use super::Engine;
use super::domains::Domains;
use super::trail::{Choice, Reason};

pub struct Enumerator {
    engine: Engine,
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
        let mut engine = Engine::load(cnf, interrupt)?;
        engine.domains = Domains::new(answers);
        Ok(Self { engine, state: State::Fresh })
    }

    /// Moves to a model with an answer that has not been seen. False if there is none.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        let mut open = match self.state {
            State::Fresh => !self.engine.contradictory,
            State::AtModel => {
                self.retrace();
                self.flip()
            }
            State::Over(halt) => return halt.map_or(Ok(false), Err),
        };
        while open {
            if self.engine.search().inspect_err(|&halt| self.state = State::Over(Some(halt)))? {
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
        self.engine.trail.assignment()
    }

    /// Replaces the decisions from the first that is not about an answer by ones that are, and give the same answer.
    fn retrace(&mut self) {
        let engine = &mut self.engine;
        let Some(stray) = engine.trail.levels.iter().position(|level| level.choice == Choice::Other) else { return };
        engine.backtrack(stray);
        // The saved values are those of the model. It satisfies every clause, so following it meets no conflict.
        while let Some(lit) = engine.domains.choose(&engine.trail, &engine.activity) {
            engine.decide(lit, Choice::Answer);
            let conflict = engine.propagate();
            debug_assert!(conflict.is_none());
        }
    }

    /// Turns to the other side of the last decision that has one left. False if none has.
    fn flip(&mut self) -> bool {
        let engine = &mut self.engine;
        loop {
            let levels = &engine.trail.levels;
            let Some(level) = levels.iter().rposition(|level| level.choice == Choice::Answer) else { return false };
            let decision = engine.trail.lits[levels[level].start];
            engine.backtrack(level);
            engine.decide(!decision, Choice::Flipped);
            if engine.units.iter().all(|&unit| !engine.trail.is_false(unit)) {
                break;
            }
        }
        // Units that were learnt above the flipped level have just been undone.
        for &unit in &engine.units {
            if engine.trail.is_open(unit) {
                engine.trail.assign(unit, Reason::FACT);
            }
        }
        true
    }
}
