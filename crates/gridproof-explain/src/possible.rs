//! Which candidates are in some solution. That only tells what is not worth attacking, and is never a premise.

use gridproof_encode::{Formula, IntVar, Interrupt, ValueSet};
use gridproof_solve::Stop;
use itertools::Itertools;

use crate::position::Position;
use crate::sat::{Sat, budget};
use crate::theory::{Body, Candidate, Source, Theory};

/// The solver's budget, in looks at the interrupt: about a second.
const MAX_POLLS: u32 = 3000;

pub struct Possible {
    /// By variable: the values that it has in the solutions found. If the budget ran out, there may be more.
    pub domains: Vec<ValueSet>,
    /// The state of the fog for which that holds.
    pub lifted: usize,
}

impl Possible {
    pub fn find(theory: &Theory<'_>, position: &Position, interrupt: &Interrupt) -> Result<Self, Stop> {
        let mut possible = Self { domains: vec![ValueSet::EMPTY; position.domains.len()], lifted: position.lifted };
        Stop::finished(possible.gather(theory, position, &budget(MAX_POLLS, interrupt)))?;
        interrupt.check()?;
        Ok(possible)
    }

    fn gather(&mut self, theory: &Theory<'_>, position: &Position, budget: &Interrupt) -> Result<(), Stop> {
        let read = theory.named().collect_vec();
        let mut solver = Sat::steerable(&position.domains, &read, in_sight(theory, position.lifted), budget)?;
        while let Some(values) = solver.solve_without(std::iter::empty())? {
            read.iter().for_each(|&var| self.domains[var] |= ValueSet::single(values[var]));
            solver.require_any(&position.open(theory).filter(|open| !open.is_in(&self.domains)).collect_vec());
        }
        Ok(())
    }
}

/// All that can be used once the fog has lifted so many times.
fn in_sight(theory: &Theory<'_>, lifted: usize) -> Vec<Formula> {
    let houses = theory.puzzle.board().houses().iter();
    let mut formulas = houses
        .map(|house| Formula::all_different(house.iter().copied().map(IntVar::from_index).collect()))
        .collect_vec();
    for (id, statement) in theory.statements.iter().enumerate().filter(|(_, one)| one.since.is_by(lifted)) {
        let holds = |option: &Candidate| Formula::is(IntVar::from_index(option.var), option.value);
        match (&statement.body, &statement.source) {
            (Body::Clause(options), _) => {
                formulas.extend(theory.clue_of(id).map(|_| Formula::any(options.iter().map(holds))))
            }
            (_, Source::Sum(sum)) if sum.innies.len() + sum.outies.len() > 3 => {}
            (Body::Relation(relation), _) => formulas.extend(relation.formulas.iter().cloned()),
        }
    }
    for var in theory.named() {
        for link in theory.links.of(var, lifted).filter(|link| link.clue.is_some() && var < link.other) {
            let [first, second] = [var, link.other].map(IntVar::from_index);
            formulas.push(theory.model.pair(first, second, |own, theirs| !link.bars(own).contains(theirs)));
        }
    }
    formulas
}
