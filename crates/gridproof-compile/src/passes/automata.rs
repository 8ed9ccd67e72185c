//! Tightens automata: a choice among several on the same variables becomes one, and one on variables that differ
//! loses the moves that need a repeat.

use std::sync::Arc;

use gridproof_encode::facts::Facts;
use gridproof_encode::{Automaton, Formula, Halt, IntVar, Interrupt, Model, ValueSet};
use itertools::Itertools;

/// On fewer variables, an automaton is too small to gain.
const MIN_LENGTH: usize = 4;

struct Tightener<'a> {
    domains: &'a [ValueSet],
    facts: &'a Facts,
    interrupt: &'a Interrupt,
}

pub fn run(model: &mut Model, facts: &Facts, interrupt: &Interrupt) -> Result<(), Halt> {
    let tightener = Tightener { domains: &model.domains, facts, interrupt };
    model.statements.iter_mut().try_for_each(|statement| tightener.tighten(&mut statement.formula))
}

/// A result that would be too large is no loss: the automata stay as they are.
fn unless_too_large(result: Result<Automaton, Halt>) -> Result<Option<Automaton>, Halt> {
    match result {
        Err(Halt::TooManyStates) => Ok(None),
        result => result.map(Some),
    }
}

impl Tightener<'_> {
    fn tighten(&self, formula: &mut Formula) -> Result<(), Halt> {
        if let Formula::Any(parts) = formula
            && let Some(united) = self.united(parts)?
        {
            *formula = united;
        }
        match formula {
            Formula::All(parts) | Formula::Any(parts) => parts.iter_mut().try_for_each(|part| self.tighten(part))?,
            Formula::Accepted(vars, automaton) if vars.len() >= MIN_LENGTH && self.facts.all_differ(vars) => {
                let tighter = unless_too_large(automaton.without_repeats(&self.domains_of(vars), self.interrupt))?;
                tighter.into_iter().for_each(|tighter| *automaton = Arc::new(tighter));
            }
            _ => {}
        }
        Ok(())
    }

    /// The disjunction as one automaton, if its parts are automata on the same variables.
    fn united(&self, parts: &[Formula]) -> Result<Option<Formula>, Halt> {
        let Some(Formula::Accepted(vars, _)) = parts.first() else { return Ok(None) };
        let automata = parts.iter().map(|part| match part {
            Formula::Accepted(own, automaton) if own == vars => Some(&**automaton),
            _ => None,
        });
        let Some(automata) = automata.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let union = unless_too_large(Automaton::union(&automata, &self.domains_of(vars), self.interrupt))?;
        Ok(union.map(|union| Formula::Accepted(vars.clone(), Arc::new(union))))
    }

    fn domains_of(&self, vars: &[IntVar]) -> Vec<ValueSet> {
        vars.iter().map(|var| self.domains[var.index()]).collect_vec()
    }
}
