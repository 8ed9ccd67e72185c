//! A formula, prepared for narrowing domains.

use std::sync::Arc;

use super::connected::Graph;
use super::custom::Propagator;
use super::store::{Conflict, Narrowed, Store};
use super::sum::Linear;
use super::words::Machine;
use super::{logic, sets, words};
use crate::facts::Facts;
use crate::{Formula, IntVar, Pair, ValueSet};

#[derive(Clone)]
pub enum Constraint {
    Within(IntVar, ValueSet),
    /// Some variable has one of its values.
    Clause(Vec<(IntVar, ValueSet)>),
    Not(Box<Constraint>),
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
    Count(Box<logic::Count>),
    Pair(Pair),
    Sum(Box<Linear>),
    Connected(Box<Graph>),
    /// Its truth is only known to be false, or known once all its variables are.
    OneSided(Vec<IntVar>, Primitive),
    /// It rests on witnesses, so it says nothing here.
    Opaque,
}

#[derive(Clone)]
pub enum Primitive {
    AllDifferent,
    ValueSets(Box<sets::Selection>),
    Table(Arc<[Vec<i32>]>),
    Accepted(Box<Machine>),
    /// With whether its variables differ.
    Custom(Arc<dyn Propagator>, bool),
}

/// What preparing a formula needs, and what it finds out.
pub struct Context<'a> {
    pub facts: &'a Facts,
    pub domains: &'a [ValueSet],
    pub met_opaque: bool,
}

impl Constraint {
    pub fn new(formula: &Formula, cx: &mut Context<'_>) -> Self {
        match formula {
            Formula::Constant(true) => Self::All(Vec::new()),
            Formula::Constant(false) => Self::Any(Vec::new()),
            Formula::Within(var, values) => Self::Within(*var, *values),
            Formula::Not(inner) => Self::Not(Box::new(Self::new(inner, cx))),
            Formula::All(parts) => match memberships(parts, false) {
                Some(negated) => Self::Not(Box::new(Self::Clause(negated))),
                None => Self::All(Self::each(parts, cx)),
            },
            Formula::Any(parts) => {
                memberships(parts, true).map_or_else(|| Self::Any(Self::each(parts, cx)), Self::Clause)
            }
            Formula::Count(count) => Self::Count(Box::new(logic::Count::new(count, cx))),
            Formula::Pair(pair) => Self::Pair(pair.clone()),
            Formula::Sum(sum) => Self::Sum(Box::new(Linear::new(sum, cx))),
            Formula::Connected(connected) => Self::Connected(Box::new(Graph::new(connected, cx))),
            Formula::AllDifferent(vars) => Self::OneSided(vars.clone(), Primitive::AllDifferent),
            Formula::ValueSets(vars, sets) => {
                let selection = sets::Selection::new(vars, sets.clone(), cx.facts);
                Self::OneSided(vars.clone(), Primitive::ValueSets(Box::new(selection)))
            }
            Formula::Table(vars, rows) => Self::OneSided(vars.clone(), Primitive::Table(Arc::clone(rows))),
            Formula::Accepted(vars, automaton) => {
                Self::OneSided(vars.clone(), Primitive::Accepted(Box::new(Machine::new(automaton))))
            }
            Formula::Custom(vars, propagator) => {
                Self::OneSided(vars.clone(), Primitive::Custom(Arc::clone(propagator), cx.facts.all_differ(vars)))
            }
            Formula::Witnessed(_) => {
                cx.met_opaque = true;
                Self::Opaque
            }
        }
    }

    pub fn each(formulas: &[Formula], cx: &mut Context<'_>) -> Vec<Self> {
        formulas.iter().map(|formula| Self::new(formula, cx)).collect()
    }

    /// Removes values that rule out the truth value `wanted`. Returns true only if it is now certain to have it.
    #[inline]
    pub fn enforce(&self, wanted: bool, store: &mut Store) -> Narrowed<bool> {
        match *self {
            Self::Within(var, values) => store.keep(var, if wanted { values } else { !values }).map(|()| true),
            _ => self.enforce_compound(wanted, store),
        }
    }

    fn enforce_compound(&self, wanted: bool, store: &mut Store) -> Narrowed<bool> {
        match (self, wanted) {
            (Self::Clause(options), true) => logic::enforce_clause(options, store),
            (Self::Clause(options), false) => {
                store.spend(options.len());
                options.iter().try_for_each(|&(var, values)| store.keep(var, !values)).map(|()| true)
            }
            (Self::Not(inner), _) => inner.enforce(!wanted, store),
            (Self::All(parts), true) | (Self::Any(parts), false) => logic::enforce_each(parts, wanted, store),
            (Self::All(parts), false) | (Self::Any(parts), true) => logic::enforce_some(parts, wanted, store),
            (Self::Count(count), _) => count.enforce(wanted, store),
            (Self::Pair(pair), _) => words::enforce_pair(pair, wanted, store),
            (Self::Sum(sum), true) => sum.enforce(store),
            (Self::Connected(graph), true) => graph.enforce(store).map(|()| false),
            (Self::OneSided(vars, primitive), true) => primitive.enforce(vars, store).map(|()| false),
            _ => match self.truth(store) {
                Some(truth) if truth != wanted => Err(Conflict),
                known => Ok(known.is_some()),
            },
        }
    }

    /// The truth value, if it is plain to see. The domains are left as they were.
    #[inline]
    pub fn truth(&self, store: &mut Store) -> Option<bool> {
        match *self {
            Self::Within(var, values) => {
                let domain = store.of(var);
                (domain.is_subset(values) || !domain.meets(values)).then(|| domain.meets(values))
            }
            _ => self.truth_of_compound(store),
        }
    }

    fn truth_of_compound(&self, store: &mut Store) -> Option<bool> {
        match self {
            Self::Within(..) => self.truth(store),
            Self::Clause(options) => logic::clause_truth(options, store),
            Self::Not(inner) => inner.truth(store).map(|truth| !truth),
            Self::All(parts) => logic::junction_truth(parts, false, store),
            Self::Any(parts) => logic::junction_truth(parts, true, store),
            Self::Count(count) => count.truth(store),
            Self::Pair(pair) => words::pair_truth(pair, store),
            Self::Sum(sum) => sum.truth(store),
            Self::Connected(graph) => graph.truth(store),
            Self::OneSided(vars, primitive) => {
                let mark = store.mark();
                let possible = primitive.enforce(vars, store).is_ok();
                store.undo(mark);
                (!possible || store.are_fixed(vars)).then_some(possible)
            }
            Self::Opaque => None,
        }
    }
}

/// The parts, or if not `truth` their negations, if each is about one variable.
fn memberships(parts: &[Formula], truth: bool) -> Option<Vec<(IntVar, ValueSet)>> {
    let membership = |part: &Formula| match *part {
        Formula::Within(var, values) => Some((var, if truth { values } else { !values })),
        _ => None,
    };
    parts.iter().all(|part| membership(part).is_some()).then(|| parts.iter().filter_map(membership).collect())
}

impl Primitive {
    /// Exact if every variable has one value.
    fn enforce(&self, vars: &[IntVar], store: &mut Store) -> Narrowed {
        match self {
            Self::AllDifferent => sets::enforce_different(vars, store),
            Self::ValueSets(selection) => selection.enforce(vars, store),
            Self::Table(rows) => words::enforce_table(vars, rows, store),
            Self::Accepted(machine) => machine.enforce(vars, store),
            Self::Custom(propagator, differ) => propagator.narrow(vars, *differ, store),
        }
    }
}
